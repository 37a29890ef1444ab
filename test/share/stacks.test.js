import { expect, test } from "vitest";
import { createTeam, eventually } from "../support/team.js";
import { agreement, draft, stateOf, turns } from "./support.js";

const writes = (name, text = name) => ({ write: { [`${name}.js`]: `${text}\n` }, replies: "fixed" });

async function builtPlan(options, ...flags) {
  const team = await createTeam(options);
  const { person, ada, bob } = team;
  ada.script("plan", draft("Plain", ["a", "b", "c"]));
  bob.script("debate", agreement);
  bob.script("build", writes("a"), ...(flags.includes("--swap") ? [] : [writes("b")]), writes("c"));
  ada.script("build", writes("b"));
  const { id } = await person.json("plan", "Add three files", ...flags);
  const { slices } = await person.json("accept", id, "--yes");
  return { ...team, id, slices: slices.map((slice) => slice.id) };
}

test.each([
  ["one builder and checks", { config: { checks: { test: "true" } } }, []],
  ["swapped roles", {}, ["--swap"]],
])("later slices follow a reopened one, with no model call: %s", async (_, options, flags) => {
  const { person, ada, bob, id, slices } = await builtPlan(options, ...flags);
  const before = ada.calls().length + bob.calls().length;
  await person.ok("reopen", "a is wrong", slices[0]);
  bob.script("build", writes("a", "mended"));
  expect(await person.ok("resume", id)).toContain("every slice is approved");
  expect(ada.calls().length + bob.calls().length).toBe(before + 2);
  await person.ok("accept", id, "--yes");
  expect(["a.js", "b.js", "c.js"].map(person.read)).toEqual(["mended\n", "b\n", "c\n"]);
  expect(await person.json("status")).toMatchObject({ plans: [], changes: [] });
  await person.ok("verify", "HEAD~3..HEAD");
});

test("a slice that conflicts with the mended one below it is built again", async () => {
  const { person, bob, id, slices } = await builtPlan();
  await person.ok("reopen", "c belongs here", slices[1]);
  bob.script("build", writes("c", "early"), writes("c", "late"));
  expect((await person.gitcollab("resume", id)).stderr).toMatch(/conflicts with .* in c\.js\n.*rescue/);
  await person.ok("accept", id, "--yes");
  expect(person.read("c.js")).toBe("late\n");
});

test("a rejected slice is built again with the reason and a new direction, and so are those on top of it", async () => {
  const { person, bob, id, slices } = await builtPlan();
  await person.ok("accept", slices[0], "--yes", "--squash");
  await person.ok("reject", slices[1], "-m", "Too clever");
  bob.script("build", writes("b", "plain"), writes("c", "again"));
  await person.ok("resume", id, "-m", "No globals");
  expect(turns(bob, "build")[3].prompt).toMatch(/No globals[\s\S]*Too clever/);
  expect((await person.gitcollab("resume", id, "-m", "More")).stderr).toContain("nobody would get the direction");
  await person.ok("accept", id, "--yes");
  expect(["a.js", "b.js", "c.js"].map(person.read)).toEqual(["a\n", "plain\n", "again\n"]);
  expect(await person.json("status")).toMatchObject({ plans: [], changes: [] });
});

test("slices land one by one, and the last closes the plan", async () => {
  const { person, slices } = await builtPlan();
  for (const slice of slices) await person.ok("accept", slice, "--yes");
  expect(await person.json("status")).toMatchObject({ plans: [], changes: [] });
});

async function helped(options) {
  const team = await createTeam(options);
  const { ada, bob } = team;
  await ada.handoff({ "a.js": "a\n" });
  const [{ id: lead }] = await team.changes();
  bob.script("build", writes("b"));
  const { id, change } = await ada.json("task", "add", "Add b", "--to", "bob");
  await eventually(async () => expect(await stateOf(team, id)).toBe("awaiting-acceptance"));
  await team.idle();
  const amend = async (files) => {
    ada.write(files);
    await ada.git("add", "-A");
    await ada.git("commit", "--amend", "--no-edit");
    await ada.ok("wait");
  };
  return { ...team, id, change, lead, amend };
}

test.each([
  ["is still open", undefined],
  ["has landed", []],
  ["was squashed", ["--squash"]],
])("a helper's work lands after its lead's change was amended and %s", async (_, landing) => {
  const team = await helped({ config: { checks: { test: "true" } } });
  const { person, ada, id, lead } = team;
  await team.amend({ "a.js": "amended\n" });
  if (landing) await person.ok("accept", lead, "--yes", ...landing);
  await person.ok("accept", id, "--yes");
  expect(["a.js", "b.js"].map(person.read)).toEqual(["amended\n", "b\n"]);
  expect([await stateOf(team, id), turns(ada, "review").length]).toEqual(["done", 1]);
});

test("a helper's work that fails the checks on its lead's new commit does not land", async () => {
  const team = await helped({ config: { checks: { test: "! { test -f b.js && grep -q amended a.js; }" } } });
  await team.amend({ "a.js": "amended\n" });
  expect((await team.person.gitcollab("accept", team.id, "--yes")).stderr).toContain("is not approved");
  expect(await team.person.git("ls-files", "?.js")).toBe("");
});

test("edits in a helper's worktree are not moved", async () => {
  const team = await helped();
  await team.amend({ "a.js": "amended\n" });
  team.bob.write({ "b.js": "unsaved\n" });
  expect((await team.person.gitcollab("accept", team.id, "--yes")).stderr).toContain("cannot be moved");
  expect(team.bob.read("b.js")).toBe("unsaved\n");
});

test("a helper's work on a rejected change does not land, and its task can be done again from the base", async () => {
  const team = await helped();
  const { person, bob, id, change, lead } = team;
  await person.ok("reject", lead);
  expect((await person.gitcollab("accept", id, "--yes")).stderr).toContain(`gitcollab reject ${id}`);
  await person.ok("reject", change, "-m", "Do without a");
  await person.ok("run", "--from-task", id, "--driver", "bob");
  expect(turns(bob, "build")[1].prompt).toContain("Do without a");
  await person.ok("accept", "--yes");
  expect(await person.git("ls-files", "?.js")).toBe("b.js");
});

test.each([
  ["approved", undefined],
  ["squashed", ["--squash"]],
])("a helper that began before its lead handed off lands once the lead's change is %s", async (_, landing) => {
  const team = await createTeam();
  const { person, ada, bob } = team;
  await ada.commit("Add a", { "a.js": "a\n" });
  bob.script("build", writes("b"));
  expect(await ada.ok("task", "add", "Add b", "--to", "bob")).toContain("hand that off too");
  const [{ id }] = await person.json("task", "list");
  await eventually(async () => expect(await stateOf(team, id)).toBe("awaiting-acceptance"));
  expect((await person.gitcollab("accept", id, "--yes")).code).toBe(1);
  await ada.handoff({ "a.js": "more\n" });
  if (landing) await person.ok("accept", (await team.changes())[1].id, "--yes", ...landing);
  await person.ok("accept", id, "--yes");
  expect(["a.js", "b.js"].map(person.read)).toEqual(["more\n", "b\n"]);
  expect(await team.changes()).toEqual([]);
});

test("two that accept a helper's work at once move it once", async () => {
  const team = await helped();
  await team.amend({ "a.js": "amended\n" });
  await Promise.all([1, 2].map(() => team.person.gitcollab("accept", team.id, "--yes")));
  expect((await team.events("handoff")).filter(({ change }) => change === team.change)).toHaveLength(2);
  expect(await stateOf(team, team.id)).toBe("done");
});
