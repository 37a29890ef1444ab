// Handoffs by plain git that must start their review with no further command.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createTeam, TRAILER } from "../support/team.js";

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
  ["by a tool that names itself in the reflog", `export GIT_REFLOG_ACTION=tool; ${commit("one")}`],
])("a handoff that is made %s", async (_, script) => {
  const { ada, bob, quiet } = await createTeam();
  expect((await ada.run("sh", ["-c", script])).code).toBe(0);
  await bob.called();
  await quiet();
  expect(bob.calls()).toHaveLength(1);
});
