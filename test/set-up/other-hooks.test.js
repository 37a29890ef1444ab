import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openRepo } from "../../src/git/repo.ts";
import { listWorktrees } from "../../src/git/worktree-list.ts";
import { defaultConfig } from "../../src/model/config.ts";
import { findUserHooksDir } from "../../src/workspace/hooks/user-hooks.ts";
import { configured, has, recordStarts, saying, setUp, trailer } from "./support.js";

const commit = async (shell, message = "Work") =>
  (await shell.run("git", ["commit", "-q", "--allow-empty", "-m", message])).stderr;

/** What `findUserHooksDir` says of each checkout: the person's, ann's and bob's. */
async function userHooksDirs(person) {
  const project = { repo: await openRepo(person.path, person.env), config: defaultConfig };
  return Promise.all((await listWorktrees(project.repo)).map((worktree) => findUserHooksDir(project, worktree)));
}

test("hooks in .git/hooks keep their arguments, input and veto, whether older or newer than init", async () => {
  const { person, agent } = await configured();
  person.write({ ".git/hooks/commit-msg": '#!/bin/sh\n! grep -q WIP "$1"\n' });
  await person.ok("init", "--yes");
  const ann = agent("ann");
  person.write({
    ".git/hooks/post-rewrite": '#!/bin/sh\nread old new; echo "$1 $new" >&2\n',
    ".git/hooks/reference-transaction": "#!/bin/sh\n: >seen\n",
  });
  for (const shell of [person, ann, ann.with({ GITCOLLAB_HOOK: "off" })]) {
    await expect(shell.commit("WIP")).rejects.toThrow("exited 1");
  }
  await ann.commit("Work");
  const { stderr } = await ann.run("git", ["commit", "-q", "--amend", "--allow-empty", "-m", "Better"]);
  expect(stderr).toBe(`amend ${await ann.git("rev-parse", "HEAD")}\n`);
  expect(has(ann, "seen")).toBe(true);
  expect(await userHooksDirs(person)).toEqual(Array(3).fill(join(person.path, ".git/hooks")));
});

test("a global hooks folder keeps running, and a change to it is followed", async () => {
  const { world, person, ann } = await setUp();
  const starts = await recordStarts(world, person);
  world.at(world.home).write({ "one/pre-commit": saying("one"), "two/pre-commit": saying("two") });
  expect(await commit(ann)).toBe("");
  await person.git("config", "--global", "core.hooksPath", "~/one");
  expect(await commit(ann)).toBe("one\n");
  await person.git("config", "--global", "core.hooksPath", "~/two");
  expect(await commit(ann, `Work\n\n${trailer}`)).toBe("two\n");
  expect(await starts.of("post-commit")).toHaveLength(1);
  expect(await userHooksDirs(person)).toEqual(Array(3).fill(join(world.home, "two")));
});

test("husky, installed after init and missing from the worktree, runs beside us, and doctor names the gap", async () => {
  const { world, person, ann } = await setUp();
  person.write({ ".husky/_/.gitignore": "*", ".husky/_/pre-commit": saying("husky") });
  await person.git("config", "core.hooksPath", ".husky/_");
  const { code, stdout } = await person.gitcollab("doctor");
  expect(code).toBe(0);
  expect(stdout).toContain("in ann's worktree, your hooks folder .husky/_ is missing");
  const starts = await recordStarts(world, person);
  expect(await commit(person)).toBe("husky\n");
  expect(await commit(ann, `Work\n\n${trailer}`)).toBe("husky\n");
  expect(await starts.of("post-commit")).toHaveLength(1);

  ann.write({ ".husky/_/pre-commit": saying("own husky") });
  expect(await commit(ann.with({ GITCOLLAB_HOOK: "off" }))).toBe("own husky\n");
  expect(await userHooksDirs(person)).toEqual([person, ann, person].map(({ path }) => join(path, ".husky/_")));
});

test("hooks that lefthook installs over ours move to the user's folder, and both run", async () => {
  const { world, person, ann } = await setUp();
  const starts = await recordStarts(world, person);
  const folder = world.at(await person.git("rev-parse", "--path-format=absolute", "--git-path", "hooks"));
  for (const hook of ["pre-commit", "post-commit"]) {
    renameSync(join(folder.path, hook), join(folder.path, `${hook}.old`));
    folder.write({ [hook]: saying(`lefthook ${hook}`) });
  }
  expect(await commit(ann, `Work\n\n${trailer}`)).toBe("lefthook pre-commit\nlefthook post-commit\n");
  expect(await starts.of("post-commit")).toHaveLength(1);
  expect(person.read(".git/hooks/post-commit")).toBe(saying("lefthook post-commit"));

  folder.write({ "pre-push": saying("lefthook pre-push") });
  await person.ok("uninstall");
  expect(person.read(".git/hooks/pre-push")).toBe(saying("lefthook pre-push"));
});

test("the user's hooks still run after the repository moves, or our folder is deleted", async () => {
  const { world, person } = await setUp();
  person.write({ ".git/hooks/pre-commit": saying("mine") });
  renameSync(person.path, join(world.root, "moved"));
  const moved = world.at("moved");
  expect(await commit(moved)).toBe("mine\n");
  await moved.ok("init");
  rmSync(join(moved.path, ".git/collab"), { recursive: true });
  expect(await commit(moved)).toBe("mine\n");
});
