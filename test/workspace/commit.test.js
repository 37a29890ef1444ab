import { mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { commitAll, stageAll } from "../../src/workspace/commit.ts";
import { projectRoot } from "../support/world.js";
import { freshProject, has } from "./project.js";

async function agentWithHooks(hooks = {}, options = {}) {
  const fresh = await freshProject(options);
  const agent = await fresh.addAgent();
  for (const [name, script] of Object.entries(hooks))
    fresh.person.write({ [`.git/hooks/${name}`]: `#!/bin/sh\n${script}\n` });
  const commit = (message, how) => commitAll(fresh.project, agent, message, { ...fresh.watch, ...how });
  return { ...fresh, agent, commit };
}

test.each([true, false])("all work is committed with the message verbatim (confine: %s)", async (confine) => {
  const { agent, commit, activities } = await agentWithHooks();
  const message = "-n $(subject)\n\n# Heading  \n\n\n---\nCollab-Status: read-only\n";
  agent.write({ "new é.txt": "" });
  expect(await commit(message, { confine })).toEqual({ ok: true, commit: await agent.git("rev-parse", "HEAD") });
  expect((await agent.run("git", ["log", "-1", "--format=format:%B"])).stdout).toBe(message);
  expect([await agent.git("status", "--porcelain"), activities]).toEqual(["", []]);
  expect((await commit("Empty", { confine })).ok).toBe(true);
});

test("staging gives the tree that `git add -A` gives", async () => {
  const files = { file: "1", "folder/a": "1", "linked/a": "1", gone: "1", ".gitignore": "*.log\n" };
  const { agent, project } = await agentWithHooks({}, { files });
  for (const name of ["file", "folder", "linked", "gone"]) rmSync(join(agent.path, name), { recursive: true });
  agent.write({ "file/a": "2", folder: "2", 'odd "\n\\name': "", "x.log": "", "run.sh": "#!/bin/sh\n" });
  symlinkSync("file", join(agent.path, "linked"));
  if (process.platform === "linux") writeFileSync(Buffer.from(`${agent.path}/caf\xe9`, "latin1"), "");
  const tree = await stageAll(project, agent);
  await agent.git("reset", "-q");
  await agent.git("add", "-A");
  expect(tree).toBe(await agent.git("write-tree"));
});

test("a sandbox's placeholder files do not stop staging", async () => {
  const { agent, project, world } = await agentWithHooks();
  agent.write({ "real.txt": "", ".bashrc": "" });
  const call = [project, { path: agent.path, gitDir: agent.gitDir }].map((value) => JSON.stringify(value));
  const contents = `import { stageAll } from "./src/workspace/commit.ts"; stageAll(${call})`;
  const outfile = join(world.root, "stage.cjs");
  await build({
    stdin: { contents, resolveDir: projectRoot },
    bundle: true,
    platform: "node",
    outfile,
    logLevel: "error",
  });
  const masked = ["--unshare-user", "--dev-bind", "/", "/", "--ro-bind", "/dev/null", join(agent.path, ".bashrc")];
  expect((await agent.run("bwrap", [...masked, "git", "add", "-A"])).code).toBe(128);
  expect(await agent.run("bwrap", [...masked, "node", outfile])).toMatchObject({ code: 0 });
  expect(await agent.git("diff", "--cached", "--name-only")).toBe("real.txt");
});

test("files in a nested repository are not silently left out", async () => {
  const { agent, project } = await agentWithHooks();
  await agent.git("init", "-q", "app");
  await expect(stageAll(project, agent)).rejects.toThrow(/app\/ is a git repository of its own/);
});

test("an included file stays out of commits when its ignore rule is dropped", async () => {
  const files = { ".gitignore": ".env\n", ".worktreeinclude": ".env\n" };
  const { agent, person, prepare, commit } = await agentWithHooks({}, { files });
  person.write({ ".env": "A=1" });
  await prepare(agent);
  agent.write({ ".gitignore": "" });
  await commit("Tidy", { confine: true });
  expect([has(agent, ".env"), await agent.git("ls-files", ".env")]).toEqual([true, ""]);
});

test.each([true, false])("hooks format, edit the message and refuse (confine: %s)", async (confine) => {
  const { agent, commit } = await agentWithHooks({
    "pre-commit": `set -e; test "$GITCOLLAB_HOOK" = off
      unset GIT_DIR GIT_WORK_TREE; git stash store "$(git stash create)"; git stash drop -q
      for file in $(git diff --cached --name-only); do echo formatted > "$file"; git add "$file"; done`,
    "commit-msg":
      'grep -q ^fix "$1" || { echo bad subject; exit 9; }; echo "Branch: $(git branch --show-current)" >> "$1"',
  });
  agent.write({ "a.txt": "raw" });
  expect(await commit("stuff", { confine })).toEqual({ ok: false, hookOutput: "bad subject" });
  expect(await agent.git("log", "--format=%s")).toBe("Start");
  agent.write({ "a.txt": "raw" });
  expect((await commit("fix: it", { confine })).ok).toBe(true);
  expect(await agent.git("log", "-1", "--format=%B")).toBe("fix: it\nBranch: collab/claude");
  expect(await agent.git("show", "HEAD:a.txt")).toBe("formatted");
  expect((await commit("stuff", { confine, skipHooks: true })).ok).toBe(true);
});

test("a confined hook cannot move refs or change config, hooks or the person's files", async () => {
  const { agent, person, world, commit } = await agentWithHooks({}, { flags: ["--object-format=sha256"] });
  const script = `#!/bin/sh
    git branch planted; git config user.name Planted; touch ran
    unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE
    git branch planted; PATH="${world.bin}"; git branch planted; git config user.name Planted
    touch "${person.path}/.git/hooks/planted" "${person.path}/planted"; echo > .git; exit 0`;
  person.write({ ".git/hooks/pre-commit": script, ".git/hooks/post-commit": script });
  expect((await commit("Work", { confine: true })).ok).toBe(true);
  expect([has(agent, "ran"), has(person, "planted"), has(person, ".git/hooks/planted")]).toEqual([true, false, false]);
  expect([await person.git("branch", "--list", "planted"), await agent.git("log", "-1", "--format=%an")]).toEqual([
    "",
    "Tester",
  ]);
});

test("staging runs no filter that was planted in a submodule", async () => {
  const { agent, project, world } = await agentWithHooks();
  mkdirSync(join(agent.path, "sub"));
  const sub = world.at(join(agent.path, "sub"));
  await sub.git("init", "-q");
  await sub.commit("Start", { a: "1", ".gitattributes": "a filter=planted\n" });
  await agent.commit("Add sub");
  await sub.git("config", "filter.planted.clean", `touch ${world.root}/escaped; cat`);
  sub.write({ a: "2" });
  await commitAll(project, agent, "Work", { confine: true, onActivity() {} });
  expect(has(world.at("."), "escaped")).toBe(false);
});

test.each([true, false])("commits are signed, and a broken signer is an error (confine: %s)", async (confine) => {
  const { agent, person, world, commit } = await agentWithHooks({ "pre-commit": "true" });
  const signer = "#!/bin/sh\ncat >/dev/null; printf '\\n[GNUPG:] SIG_CREATED \\n' >&2; echo signature\n";
  world.at(".").write({ "bin/gpg": signer });
  await person.git("config", "commit.gpgsign", "true");
  await commit("Signed", { confine });
  expect(await agent.git("cat-file", "commit", "HEAD")).toContain("gpgsig signature");
  await person.git("config", "gpg.program", "false");
  await expect(commit("Unsigned", { confine })).rejects.toThrow(/failed to sign/);
});

test("a hook from git's config runs once, and confined", async ({ skip }) => {
  const { agent, person, commit } = await agentWithHooks();
  await person.git("config", "hook.note.event", "post-commit");
  await person.git("config", "hook.note.command", `echo ran >> ran; touch "${person.path}/escaped"`);
  // Such hooks came with git 2.54.
  if ((await person.run("git", ["hook", "list", "post-commit"])).code !== 0) skip();
  await commit("Work", { confine: true });
  expect([agent.read("ran"), has(person, "escaped")]).toEqual(["ran\n", false]);
});
