import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { freshWorld } from "../support/fresh-world.js";
import { createRepository } from "../support/world.js";
import { configured, has, saying, setUp, twoAgents } from "./support.js";

test("uninstall puts hooks, config and files back as they were, and keeps the records", async () => {
  const world = freshWorld();
  const person = await createRepository(world, { files: { "AGENTS.md": "\ufeffUse tabs.\r\n" } });
  person.write({ ".git/hooks/post-commit": saying("mine") });
  await person.git("config", "include.path", "other.gitconfig");
  await person.git("config", "core.hooksPath", ".git/hooks");
  await person.git("notes", "--ref=collab", "add", "-m", "A verdict");
  const state = async () => ({
    files: [".git/config", ".git/info/exclude", ".git/hooks/post-commit", "AGENTS.md"].map(person.read),
    folders: [world.root, person.path, join(person.path, ".git/hooks")].map((folder) => readdirSync(folder)),
    refs: await person.git("for-each-ref"),
  });
  const before = await state();
  await person.ok("init", "--yes");
  await person.ok("agent", "add", "ann", "--", "true");
  await person.ok("config", "set", "checks.test", "true");
  await person.ok("init");
  await person.ok("uninstall");
  expect(await state()).toEqual(before);
  expect(await person.ok("uninstall")).toContain("nothing to remove");
});

test("uninstall keeps unlanded commits, dirty worktrees, the person's worktrees and what was committed", async () => {
  const { world, person, ann, agent } = await setUp();
  await person.commit("Commit the block");
  await person.git("worktree", "add", "-q", "../mine");
  const work = await ann.commit("Unlanded", { "a.txt": "a" });
  agent("bob").write({ "draft.txt": "draft" });
  const output = await person.ok("uninstall");
  expect(output).toMatch(/kept +worktree .*bob: it has uncommitted work \(draft.txt\)/);
  expect(output).toMatch(/kept +branch collab\/ann/);
  expect([has(ann), has(world.at("mine")), await person.git("rev-parse", "collab/ann")]).toEqual([false, true, work]);
  expect([await person.git("status", "--short"), await agent("bob").git("status", "--short")]).toEqual([
    "",
    "?? draft.txt",
  ]);
});

test("agent remove keeps an unmerged branch, which the agent takes up again", async () => {
  const { person, ann } = await setUp();
  const work = await ann.commit("Unlanded", { "a.txt": "a" });
  expect(await person.ok("agent", "remove", "ANN")).toContain("kept the branch collab/ann");
  expect(await person.ok("agent", "remove", "bob")).toBe("removed bob");
  expect([await person.json("agent", "list"), has(ann)]).toEqual([[], false]);
  await person.ok("agent", "add", "ann", "--", "true");
  expect(await ann.git("rev-parse", "HEAD")).toBe(work);
});

test.each([
  ["uncommitted work (README.md)", (ann) => ann.write({ "README.md": "edited" })],
  [
    "uncommitted work (new.txt)",
    (ann) => ann.git("config", "status.showUntrackedFiles", "no").then(() => ann.write({ "new.txt": "" })),
  ],
  ["commits that are on no branch", (ann) => ann.git("switch", "-qd").then(() => ann.commit("Adrift"))],
  ["a lock", (ann) => ann.git("worktree", "lock", ".")],
])("agent remove refuses a worktree with %s", async (reason, arrange) => {
  const { person, ann } = await setUp();
  await arrange(ann);
  expect(await person.gitcollab("agent", "remove", "ann")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(reason),
  });
  expect([has(ann), (await person.json("agent", "list")).length]).toEqual([true, 2]);
});

test.runIf(process.platform === "linux")("agent remove refuses a worktree that a program is working in", async () => {
  const { person, ann } = await setUp();
  const { child } = ann.run("sleep", ["60"]);
  onTestFinished(() => child.kill());
  expect((await person.gitcollab("agent", "remove", "ann")).stderr).toContain("is running in it");
});

test("a worktree with a submodule goes only when the submodule has nothing unpushed", async () => {
  const { world, person, agent } = await configured({ config: twoAgents });
  const library = await createRepository(world, { name: "library" });
  await person.git("config", "--global", "protocol.file.allow", "always");
  await person.git("submodule", "add", "-q", library.path, "vendor/lib");
  await person.commit("Add a submodule");
  await person.ok("init", "--yes");
  const inner = agent("ann/vendor/lib");
  await inner.commit("Unpushed", { "fix.txt": "fix" });
  await agent("ann").commit("Use the fix");
  expect((await person.gitcollab("agent", "remove", "ann")).stderr).toContain(
    "unpushed commits in the submodule vendor/lib",
  );
  await person.ok("agent", "remove", "bob");
  expect([has(inner, "fix.txt"), has(agent("bob"))]).toEqual([true, false]);
});
