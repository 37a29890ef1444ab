// Handoffs by plain git that must start their review with no further command.
import { readdirSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { blocker, createTeam, eventually, objects, TRAILER } from "../support/team.js";

const commit = (name) => `echo ${name} >${name}.js; git add ${name}.js; git commit -qm ${name} -m "${TRAILER}"`;

/** Variables with which each worker of a commit holds still until that file exists. */
function heldUntil(world, gate) {
  const isHeld = `/post-commit/.test(process.argv[3]) && !require("fs").existsSync("${join(world.root, gate)}")`;
  world.at(".").write({ "hold.cjs": `while (${isHeld});` });
  return { NODE_OPTIONS: `--require=${world.root}/hold.cjs` };
}

test.each([
  ["a switch to the base", `git switch -qc one; ${commit("one")}; git switch -q --detach main`, ["one"]],
  [
    "a new name and a switch",
    `git switch -qc one; ${commit("one")}; git branch -m two; git switch -q --detach main`,
    ["one"],
  ],
  ["a switch from a detached HEAD", `git switch -q --detach; ${commit("one")}; git switch -q -`, ["one"]],
  [
    "a handoff on another branch",
    `git switch -qc one; ${commit("one")}; git switch -qc two main; ${commit("two")}`,
    ["one", "two"],
  ],
])("a handoff that is followed by %s before any worker looks", async (_, script, titles) => {
  const { world, person, ada, bob, quiet, changes } = await createTeam();
  await ada.with(heldUntil(world, "gate")).run("sh", ["-c", script]);
  world.at(".").write({ gate: "" });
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

test("a handoff whose worktree is removed by the next command", async () => {
  const { person, quiet, changes } = await createTeam();
  // The hook's patience is not what is tested, so its last pause is repeated.
  const patient = person.read(".git/collab/hook.sh").replace("0.2 0.2;", `${"0.2 ".repeat(200)};`);
  person.write({ ".git/collab/hook.sh": patient });
  await person.run("sh", ["-c", `git worktree add -q ../x; (cd ../x; ${commit("one")}); git worktree remove ../x`]);
  await quiet();
  expect(await changes()).toMatchObject([{ title: "one", state: "approved" }]);
});

test.runIf(process.platform === "linux")("a handoff that is hidden by a rebase, which is then aborted", async () => {
  const { world, person, ada, bob } = await createTeam();
  await ada.with(heldUntil(world, "gate")).run("sh", ["-c", `${commit("one")}; git rebase -q -x false main`]);
  world.at(".").write({ gate: "" });
  // It has looked, and now watches the worktree's git dir.
  const isWatching = (pid) =>
    readdirSync(`/proc/${pid}/fd`).some((fd) => /inotify/.test(readlinkSync(`/proc/${pid}/fd/${fd}`)));
  await eventually(() => expect(world.processes().some(isWatching)).toBe(true));
  await ada.git("rebase", "--abort");
  await bob.called();
  expect(person.read(".git/collab/worker.log")).toBe("");
});

test("the person as author is told to fix the findings", async () => {
  const { person, ada } = await createTeam();
  ada.script("review", objects([blocker("Odd")]));
  await person.run("sh", ["-c", `git switch -qc one; ${commit("one")}; gitcollab wait`]);
  expect(await person.ok("status")).toContain("fix each finding");
});
