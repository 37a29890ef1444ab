import { expect, test } from "vitest";
import { app, outcome, refused, sets } from "../run/support.js";
import { approves, blocker, createTeam, objects } from "../support/team.js";

test("reject keeps a rescue ref, frees the author's branch, and leaves the person's edits alone", async () => {
  const { person, ada } = await createTeam();
  await ada.handoff(app(1));
  const commit = await ada.git("rev-parse", "HEAD");
  person.write(app("mine"));
  const { rescue } = await outcome(person, "reject", "-m", "Not wanted");
  expect(await person.git("rev-parse", rescue, "collab/ada")).toBe(
    `${commit}\n${await person.git("rev-parse", "main")}`,
  );
  expect(person.read("app.js")).toContain("mine");
});

test.each([
  ["uncommitted work", (ada) => ada.write(app(2))],
  ["later commits", (ada) => ada.commit("More", app(2))],
])("reject leaves a branch with %s as it is", async (what, goOn) => {
  const { person, ada } = await createTeam();
  await ada.handoff(app(1));
  await goOn(ada);
  expect((await outcome(person, "reject")).note).toContain(what);
  expect(ada.read("app.js")).toContain("2");
});

test("reject never moves the person's own branch", async () => {
  const { person } = await createTeam();
  await person.git("switch", "-qc", "topic");
  person.write(app(1));
  await person.ok("handoff", "-m", "Count", "--wait");
  await person.ok("reject");
  expect(await person.git("show", "topic:app.js")).toContain("1");
});

test("a report before landing blocks until the reviewer finds it fixed; it cannot be withdrawn", async () => {
  const { person, ada, bob } = await createTeam();
  bob.script("review", approves(), approves({ earlier: "withdrawn" }), approves());
  await ada.handoff(app(1));
  const { id } = await outcome(person, "reopen", "Still broken on my phone");
  await refused(person.gitcollab("reopen", id), 2, /report is missing/);
  await refused(person.gitcollab("accept", "--yes"), 1, /is not approved/);
  expect((await ada.gitcollab("wait")).stdout).toContain("Still broken on my phone");
  expect([(await ada.handoff(app(2))).code, (await ada.handoff(app(3))).code]).toEqual([3, 0]);
});

test.each([
  ["its author", ({ ada }) => ada.handoff(app(2))],
  ["a driver", ({ person }) => person.ok("resume")],
])("a report after landing is a new change, which %s mends", async (_, mend) => {
  const team = await createTeam();
  const { person, ada, bob } = team;
  ada.script("build", sets(2));
  await ada.handoff(app(1));
  const { id } = await outcome(person, "accept", "--yes");
  const repair = await outcome(person, "reopen", "Still broken on my phone");
  expect(repair).toMatchObject({ state: "changes-requested", reopens: id });
  await mend(team);
  expect(bob.calls()[1].open).toEqual([repair.finding]);
  expect(await outcome(person, "accept", "--yes")).toMatchObject({ code: 0, id: repair.id });
});

test("a repair does not take over the author's next change", async () => {
  const { person, ada, bob } = await createTeam();
  bob.script("review", approves(), objects([blocker("Leak")]), approves({ earlier: "open" }));
  await ada.handoff(app(1));
  const { id } = await outcome(person, "accept", "--yes");
  await ada.handoff({ "next.txt": "1\n" });
  const repair = await outcome(person, "reopen", "Broken", id);
  expect(repair.next).toBe(`gitcollab resume ${repair.id}`);
  await ada.handoff({ "next.txt": "2\n" });
  expect(bob.calls()[2].prompt).toContain("Leak");
});

test.each(["resume", "reject"])("%s of a repair leaves the author's other commits alone", async (command) => {
  const { person, ada } = await createTeam();
  ada.script("build", sets(2));
  await ada.handoff(app(1));
  await person.ok("accept", "--yes");
  const draft = await ada.commit("Draft", { "draft.txt": "draft\n" });
  await person.ok("reopen", "Broken");
  await person.ok(command);
  expect(await ada.git("rev-parse", "HEAD")).toBe(draft);
});
