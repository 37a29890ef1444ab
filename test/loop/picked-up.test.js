// Handoffs by plain git that must start their review with no further command.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { blocker, createTeam, objects, TRAILER } from "../support/team.js";

const commit = (name) => `echo ${name} >${name}.js; git add ${name}.js; git commit -qm ${name} -m "${TRAILER}"`;

test.each([
  ["a switch to the base", `git switch -qc one; ${commit("one")}; git switch -q --detach main`, ["one"]],
  ["a switch from a detached HEAD", `git switch -q --detach; ${commit("one")}; git switch -q -`, ["one"]],
  [
    "a handoff on another branch",
    `git switch -qc one; ${commit("one")}; git switch -qc two main; ${commit("two")}`,
    ["one", "two"],
  ],
])("a handoff that is followed by %s before any worker looks", async (_, script, titles) => {
  const { world, person, ada, bob, quiet, changes } = await createTeam();
  // Each worker holds still until the script has ended.
  const gate = join(world.root, "gate");
  world
    .at(".")
    .write({ "hold.cjs": `while (/post-commit/.test(process.argv[3]) && !require("fs").existsSync("${gate}"));` });
  await ada.with({ NODE_OPTIONS: `--require=${world.root}/hold.cjs` }).run("sh", ["-c", `${script}; : >"${gate}"`]);
  await bob.called(titles.length);
  await quiet();
  expect(await changes()).toMatchObject(titles.map((title) => ({ title, author: "ada", state: "approved" })));
  expect(bob.calls()).toHaveLength(titles.length);
  expect(readdirSync(join(person.path, ".git/worktrees/ada")).filter((name) => /handoff/.test(name))).toEqual([]);
});

test("in the person's checkout, such a handoff is still known as the agent's that made it", async () => {
  const { person, bob, quiet, changes } = await createTeam();
  await person
    .with({ GITCOLLAB_AGENT: "ada" })
    .run("sh", ["-c", `git switch -qc one; ${commit("one")}; git switch -q main`]);
  await bob.called();
  await quiet();
  expect(await changes()).toMatchObject([{ author: "ada", state: "approved" }]);
});

test.each([
  ["in a rebase that picks nothing", `git commit -qm one --allow-empty; git rebase -q -x '${commit("one")}' main`],
  [
    "in such a rebase, before a switch",
    `git commit -qm one --allow-empty; git rebase -q -x '${commit("one")}' main; git switch -q --detach main`,
  ],
  ["by a tool that names itself in the reflog", `export GIT_REFLOG_ACTION=tool; ${commit("one")}`],
])("a handoff that is made %s", async (_, script) => {
  const { ada, bob, quiet } = await createTeam();
  expect((await ada.run("sh", ["-c", script])).code).toBe(0);
  await bob.called();
  await quiet();
  expect(bob.calls()).toHaveLength(1);
});

test.each([
  ["a new name for its branch", `git switch -qc one; ${commit("one")}; git branch -m two; git switch -q main`],
  ["the removal of its worktree", `git worktree add -q ../x; (cd ../x; ${commit("one")}); git worktree remove ../x`],
  ["a rebase that is aborted", `git switch -qc one; ${commit("one")}; git rebase -q -x false main; git rebase --abort`],
])("a handoff that is followed by %s in the same line", async (_, script) => {
  const { person, quiet, events } = await createTeam();
  // The hook's patience is not what is tested, so its last pause is repeated.
  person.write({
    ".git/collab/hook.sh": person.read(".git/collab/hook.sh").replace("0.2 0.2;", `${"0.2 ".repeat(200)};`),
  });
  await person.run("sh", ["-c", script]);
  await quiet();
  expect(await events("handoff")).toMatchObject([{ intent: "one" }]);
  expect(person.read(".git/collab/worker.log")).toBe("");
});

test("the person as author is told to fix the findings", async () => {
  const { person, ada } = await createTeam();
  ada.script("review", objects([blocker("Odd")]));
  await person.run("sh", ["-c", `git switch -qc one; ${commit("one")}; gitcollab wait`]);
  expect(await person.ok("status")).toContain("fix each finding");
});
