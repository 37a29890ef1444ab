import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { app, outcome, refused, sets } from "../run/support.js";
import { blocker, createTeam, eventually, objects, TRAILER } from "../support/team.js";

const tip = (shell, name = "HEAD") => shell.git("rev-parse", name);

test("accept shows the change, asks, and lands it beside staged and unstaged edits", async () => {
  const { person, ada } = await createTeam({ files: { "notes.txt": "old\n" } });
  await ada.handoff({ ...app(1), ".gitattributes": "*.js -diff\n" });
  person.write({ "notes.txt": "unsaved\n", "staged.txt": "staged\n" });
  await person.git("add", "staged.txt");
  await refused(person.gitcollab("accept"), 2, /APPROVED.*\.gitattributes.*no terminal to confirm/s);
  const landed = await outcome(person, "accept", "--yes");
  expect(landed).toMatchObject({ code: 0, as: await tip(ada), sensitive: [".gitattributes"] });
  expect([await tip(person), await person.git("status", "--porcelain")]).toEqual([
    landed.as,
    " M notes.txt\nA  staged.txt",
  ]);
  await refused(person.gitcollab("accept", landed.id, "--yes"), 1, /landed already/);
});

test.each([
  ["a merge", [], 2],
  ["a squash", ["--squash"], 1],
])("%s with a base that has moved leaves the author ready for new work", async (_, flags, parents) => {
  const { person, ada, bob } = await createTeam();
  await ada.handoff(app(1), "Count\n\nBecause it must.");
  await person.commit("Meanwhile", { "other.txt": "other\n" });
  await person.git("switch", "-qc", "elsewhere");
  const { as } = await outcome(person, "accept", "--yes", ...flags);
  expect([await tip(person, "main"), await tip(ada), person.read("app.js")]).toEqual([as, as, app(0)["app.js"]]);
  expect((await ada.git("log", "-1", "--format=%P")).split(" ")).toHaveLength(parents);
  await ada.handoff({ "next.txt": "next\n" });
  expect(bob.calls().map(({ prompt }) => prompt.includes("app.js"))).toEqual([true, false]);
});

test.each([
  ["an edit", { "app.js": "mine\n" }],
  ["an untracked file", { "new.txt": "mine\n" }],
  ["an ignored file", { "local.txt": "mine\n" }],
])("%s of the person's is never overwritten", async (_, files) => {
  const { person, ada, changes } = await createTeam();
  await ada.handoff({ ...app(1), "new.txt": "theirs\n", "local.txt": "theirs\n" });
  person.write({ ...files, ".git/info/exclude": `${person.read(".git/info/exclude")}\nlocal.txt\n` });
  await person.git("config", "merge.autoStash", "true");
  const before = await tip(person);
  await refused(person.gitcollab("accept", "--yes"), 1, /in the way/);
  expect([await tip(person), person.read(Object.keys(files)[0])]).toEqual([before, "mine\n"]);
  expect(await changes()).toMatchObject([{ state: "approved" }]);
});

test("a missing approval is refused; an override needs a reason, and is recorded", async () => {
  const { person, ada, bob, events } = await createTeam();
  bob.script("review", objects([blocker("Leak")]));
  await ada.handoff(app(1));
  await refused(person.gitcollab("accept", "--yes", "--only-approved"), 1, /is not approved/);
  await refused(person.gitcollab("accept", "--yes", "--override", " "), 2, /empty/);
  await person.ok("accept", "--yes", "--override", "The demo is at noon");
  expect(await events("landed")).toMatchObject([{ override: "The demo is at noon", as: await tip(person) }]);
});

test.each([
  ["a later commit", []],
  ["an amend", ["--amend"]],
])("%s makes the approval stale, and --only-approved lands the approved commit alone", async (_, flags) => {
  const { person, ada } = await createTeam();
  await ada.handoff(app(1));
  const approved = await tip(ada);
  const later = await ada.commit("Unreviewed", app(2), ...flags);
  await refused(person.gitcollab("accept", "--yes"), 1, /approval is stale/);
  await refused(person.gitcollab("accept", "--yes", "--only-approved", "--commit", later), 1, /not the last handoff/);
  expect(await person.ok("accept", "--yes", "--only-approved")).toContain("later commits on collab/ada did not land");
  expect([await tip(person), await tip(ada)]).toEqual([approved, later]);
});

test("a conflict goes back to the author, and a driver resolves it by editing files alone", async () => {
  const { person, ada, bob } = await createTeam();
  await ada.handoff(app(1));
  const before = await person.commit("Meanwhile", app(5));
  await refused(person.gitcollab("accept", "--yes"), 3, /Conflicts with main.*app\.js/);
  expect([await tip(person), (await ada.gitcollab("wait")).code]).toEqual([before, 3]);
  ada.script("build", { run: "cat app.js", replies: "fixed" }, sets(6));
  await person.ok("resume");
  expect(ada.calls()[0].ran).toMatch(/<<<<<<<.*value = 1.*value = 5/s);
  expect(ada.calls()[1].prompt).toContain("Conflict markers are left");
  expect(bob.calls()).toHaveLength(2);
  await person.ok("accept", "--yes");
  expect(person.read("app.js")).toContain("value = 6");
});

test("the checks run on the merge, and a failure there goes back to the author with the merged files", async () => {
  const { person, ada } = await createTeam({ config: { checks: { test: "! { grep 1 app.js && ls strict; }" } } });
  await ada.handoff(app(1));
  const before = await person.commit("Meanwhile", { strict: "\n" });
  await refused(person.gitcollab("accept", "--yes"), 3, /Check test fails once merged with main/);
  expect(await tip(person)).toBe(before);
  ada.script("build", sets(2, { run: "ls strict" }));
  await person.ok("resume");
  await person.ok("accept", "--yes");
});

test("a check that fails on the target too asks the person, and blames nobody", async () => {
  const { person, ada, changes } = await createTeam({ config: { checks: { test: "! ls broken" } } });
  await ada.handoff(app(1));
  await person.commit("Break it", { broken: "\n" });
  await refused(person.gitcollab("accept", "--yes"), 4, /on main without it/);
  expect(await changes()).toMatchObject([{ state: "approved", findings: [] }]);
});

test.each([
  ["the target moves", ({ person }) => person.commit("Sneak in"), /moved while the checks ran/],
  ["the change is reopened", ({ person }) => person.ok("reopen", "Broken"), /has moved on/],
  ["Ctrl-C is pressed", (_, running) => running.child.kill("SIGINT"), /error/],
])("nothing lands if %s while the checks run", async (_, interfere, text) => {
  const check = "[ ! -e slow ] || { touch $TEST_ROOT/entered; until [ -e $TEST_ROOT/leave ]; do sleep 0.05; done; }";
  const team = await createTeam();
  const { person, ada, world } = team;
  await person.ok("config", "set", "checks.test", check.replaceAll("$TEST_ROOT", world.root));
  await ada.handoff(app(1));
  await person.commit("Meanwhile", { slow: "\n" });
  const running = person.gitcollab("accept", "--yes");
  await eventually(() => expect(existsSync(join(world.root, "entered"))).toBe(true));
  await interfere(team, running);
  world.at(".").write({ leave: "" });
  await refused(running, 1, text);
  expect(await person.git("show", "main:app.js")).toContain("0");
});

test("an approval survives a rebase with the same patch, for no model call, and not a change of whitespace", async () => {
  const { person, ada, bob, events } = await createTeam({ config: { checks: { test: "true" } } });
  await ada.handoff(app(1));
  await person.commit("Meanwhile", { "other.txt": "other\n" });
  await ada.git("rebase", "main");
  expect(await outcome(ada, "wait")).toMatchObject({ code: 0, commit: await tip(ada) });
  expect([bob.calls().length, (await events("checks")).length]).toEqual([1, 2]);
  await ada.commit(`Count\n\n${TRAILER}`, app(" 1"), "--amend");
  await ada.ok("wait");
  expect(bob.calls()).toHaveLength(2);
});

test("an approval does not survive a rebase after which a check fails", async () => {
  const { person, ada } = await createTeam({ config: { checks: { test: "! { grep 1 app.js && ls strict; }" } } });
  await ada.handoff(app(1));
  await person.commit("Meanwhile", { strict: "\n" });
  await ada.git("rebase", "main");
  expect((await ada.gitcollab("wait")).code).toBe(3);
  await refused(person.gitcollab("accept", "--yes"), 1, /is not approved/);
});

test("two accepts at once both land, each checked on top of the other", async () => {
  const { person, ada, bob } = await createTeam({ config: { checks: { test: "true" } } });
  await Promise.all([ada.handoff({ one: "1\n" }), bob.handoff({ two: "2\n" })]);
  const { changes } = await person.json("status");
  await Promise.all(changes.map(({ id }) => person.ok("accept", id, "--yes")));
  expect([person.read("one"), person.read("two"), await person.git("status", "--porcelain")]).toEqual([
    "1\n",
    "2\n",
    "",
  ]);
});

test("a target that is being rebased does not move", async () => {
  const { person, ada } = await createTeam();
  await ada.handoff(app(1));
  await person.run("git", ["rebase", "--exec", "false", "HEAD~1"]);
  await refused(person.gitcollab("accept", "--yes"), 1, /main is being rebased/);
});

test("the worktree that a run took stays if someone has left work in it", async () => {
  const { person, ada, world } = await createTeam();
  ada.write({ "busy.txt": "busy\n" });
  ada.script("build", sets(1));
  await person.ok("run", "Count");
  const spare = world.at(ada.calls()[0].cwd);
  spare.write({ "notes.txt": "mine\n" });
  await person.ok("accept", "--yes", "--squash");
  expect(spare.read("notes.txt")).toBe("mine\n");
});
