import { expect, test } from "vitest";
import { approves, blocker, createTeam, objects } from "../support/team.js";
import { outcome, refused, sets, stall } from "./support.js";

test("approved: a task goes through a fix and a declined finding to acceptance, and leaves no file behind", async () => {
  const { person, ada, bob } = await createTeam({ config: { checks: { test: "echo 3 passed" } } });
  ada.script("build", sets(1, { run: "echo thinking hard >&2" }), sets(2, { replies: ["fixed", "declined"] }));
  const findings = [blocker("Rename it", { severity: "medium" }), blocker("Off by one", { severity: "critical" })];
  bob.script("review", objects(findings), approves({ earlier: ["fixed", "withdrawn"] }));
  const { code, stdout, stderr } = await person.gitcollab("run", "Count to two");
  expect(code).toBe(0);
  expect(stderr).toMatch(/ada builds.*thinking hard.*\$ echo 3 passed.*3 passed.*bob reviews/s);
  expect(stdout).toMatch(/driver +ada\n +reviewer +bob\n +took +2 rounds in .*\n +spent +4 model turns/);
  expect(stdout).toMatch(/Rename it +withdrawn in round 2\n.*Off by one +fixed in round 2/);
  expect(stdout).toMatch(/is approved, and awaits acceptance\nnext: gitcollab accept c-/);
  expect(bob.calls()[1].open).toEqual(ada.calls()[1].open);
  expect(bob.calls()[1].prompt).toMatch(/answer \(declined\).*-export const value = 1;\n\+export const value = 2;/s);
  expect(person.read("app.js")).toContain("0");
  await person.ok("accept", "--yes");
  expect(await person.git("log", "-2", "--format=%s")).toBe("Set 2\nSet 1");
  for (const shell of [person, ada, bob]) expect(await shell.git("status", "--porcelain")).toBe("");
});

test("minor: the loop ends, and the finding stays as a follow-up", async () => {
  const { person, ada, bob } = await createTeam();
  ada.script("build", sets(1));
  bob.script("review", {
    status: "MINOR_ISSUES",
    summary: "Fine.",
    findings: [blocker("Typo", { severity: "minor" })],
  });
  expect(await person.ok("run", "Count")).toMatch(/Follow-ups\n.*Typo/);
  expect(ada.calls()).toHaveLength(1);
  await person.ok("accept", "--yes");
  expect(await person.ok("log")).toMatch(/Typo +follow-up/);
});

test("limit: five rounds by default, and the person's resume gives more", async () => {
  const { person, ada, bob } = await createTeam();
  ada.script("build", ...[1, 2, 3, 4, 5, 6].map((value) => sets(value)));
  const fresh = (title) => objects([blocker(title)], { earlier: "fixed" });
  const again = objects([], { earlier: "open" });
  bob.script("review", fresh("Leak"), again, fresh("Race"), again, fresh("Crash"), approves());
  expect(await outcome(person, "run", "Count")).toMatchObject({ code: 4, round: 5, hold: { reason: "limit" } });
  expect(ada.calls()).toHaveLength(5);
  expect(await outcome(person, "resume")).toMatchObject({ code: 0, round: 6 });
});

test("stall: a finding persists; both positions are shown, and waiving it approves with no model call", async () => {
  const { person, ada, bob } = await createTeam();
  ada.script("build", sets(1), { replies: "declined" });
  bob.script("review", objects([blocker("Off by one")]), objects([blocker("Still off by one", { line: 9 })]));
  const { code, stdout } = await person.gitcollab("run", "Count");
  expect(code).toBe(4);
  expect(stdout).toMatch(
    /bob says: Still off by one.*\n.*ada says: declined\. It is declined.*\n.*round 1: raised by bob/,
  );
  expect(await outcome(person, "resume")).toMatchObject({ code: 4, round: 3, hold: { stall: "persisting" } });
  const { change } = await outcome(person, "rule", ada.calls()[1].open[0], "--for", "driver");
  expect(change.state).toBe("approved");
  expect([ada.calls().length, bob.calls().length]).toEqual([3, 3]);
});

test("stall: every round brings only new blockers", async () => {
  const { person, ada, bob } = await createTeam();
  ada.script("build", sets(1), sets(2), sets(3));
  bob.script("review", ...["Leak", "Race", "Crash"].map((title) => objects([blocker(title)], { earlier: "fixed" })));
  expect(await outcome(person, "run", "Count")).toMatchObject({ code: 4, round: 3, hold: { stall: "only-new" } });
});

test("stall: the tree goes A, B, A, and nobody reviews A again", async () => {
  const { person, ada, bob } = await createTeam();
  ada.script("build", sets(1), sets(2), sets(1));
  bob.script("review", objects([blocker("Use two")]), objects([blocker("Go back")], { earlier: "fixed" }));
  expect(await outcome(person, "run", "Count")).toMatchObject({ code: 4, hold: { stall: "returned" } });
  expect(bob.calls()).toHaveLength(2);
});

test("stall: nothing changed or answered; a ruling binds both agents, and what it upholds cannot be declined", async () => {
  const team = await createTeam();
  const { person, ada, bob } = team;
  const { hold } = await stall(team);
  expect(hold.stall).toBe("unchanged");
  ada.script("build", { replies: "declined" }, sets(2));
  await person.ok("rule", hold.findings[0], "--for", "reviewer", "-m", "Count from one.");
  expect(await outcome(person, "resume")).toMatchObject({ code: 4, hold: { stall: "unchanged" } });
  expect(bob.calls()).toHaveLength(1);
  expect(await person.ok("resume", "-m", "Use two.")).toMatch(
    /Rulings\n.*for the reviewer +Count from one\.\n +Use two\./,
  );
  for (const agent of [ada, bob]) expect(agent.calls().at(-1).prompt).toMatch(/Count from one\..*Use two\./s);
});

test("a waived finding cannot be raised again", async () => {
  const { person, ada, bob } = await createTeam();
  ada.script("build", sets(1), sets(2));
  bob.script(
    "review",
    objects([blocker("Off by one"), blocker("Leak")]),
    objects([blocker("Off by one")], { earlier: "fixed" }),
  );
  const { hold } = await outcome(person, "run", "Count", "--max-rounds", "1");
  await person.ok("rule", hold.findings[0], "--for", "driver");
  expect(await outcome(person, "resume")).toMatchObject({ code: 0, round: 2 });
  expect(ada.calls()[1].open).toEqual([hold.findings[1]]);
});

test("a first turn that changes nothing is a question, with what the driver said", async () => {
  const { person, ada, bob } = await createTeam();
  ada.script("build", { say: "Which counter?" });
  const { code, stdout } = await person.gitcollab("run", "Count");
  expect([code, bob.calls()]).toEqual([4, []]);
  expect(stdout).toMatch(/ada changed nothing.*Which counter\?/);
});

test.each([
  ["quota", { say: "You've hit your usage limit. Try again at 5pm.", exit: 1 }, 4, /Try again at 5pm/],
  ["setup", { say: "Not logged in. Please run /login", exit: 1 }, 4, /Not logged in/],
])("%s: a reviewer's failure uses no round and wakes no driver", async (reason, step, code, text) => {
  const { person, ada, bob } = await createTeam();
  ada.script("build", sets(1));
  bob.script("review", step, approves());
  const paused = await outcome(person, "run", "Count");
  expect(paused).toMatchObject({ code, hold: { reason, text: expect.stringMatching(text) } });
  expect(await outcome(person, "resume")).toMatchObject({ code: 0, round: 1 });
  expect([ada.calls().length, bob.calls().length]).toEqual([1, 2]);
});

test("a driver's time-out pauses at once, and its edits are there for the next turn", async () => {
  const { person, ada } = await createTeam({ config: { turnTimeout: "4s" } });
  ada.script("build", sets(1, { gate: "never" }), { summary: "It was all there." });
  expect(await outcome(person, "run", "Count")).toMatchObject({ code: 1, round: 0, hold: { reason: "failed" } });
  await person.ok("config", "set", "turnTimeout", "5m");
  expect(await outcome(person, "resume")).toMatchObject({ code: 0, round: 1 });
  expect(await ada.git("show", "HEAD:app.js")).toContain("1");
});

test("a driver that keeps failing is tried twice", async () => {
  const { person, ada } = await createTeam();
  ada.script("build", { say: "Segmentation fault", exit: 2 });
  expect(await outcome(person, "run", "Count")).toMatchObject({ code: 1, state: "paused" });
  expect(ada.calls()).toHaveLength(2);
});

test.each([
  ["1k", "5k"],
  ["0.25usd", "$2"],
])("budget: no turn starts once %s is spent", async (budget, more) => {
  const result = {
    type: "result",
    subtype: "success",
    result: "Done.",
    total_cost_usd: 0.5,
    usage: { input_tokens: 1000, output_tokens: 200 },
  };
  const claude = `#!/bin/sh\n[ -n "$GITCOLLAB_TURN" ] || exit 0\ncat >/dev/null\necho 1 > count.txt\necho '${JSON.stringify(result)}'\n`;
  const { person, bob } = await createTeam({
    agents: { ada: { command: undefined, cli: "claude" }, bob: {} },
    before: (_, world) => world.at(world.bin).write({ claude }),
  });
  const over = await outcome(person, "run", "Count", "--budget", budget);
  expect(over).toMatchObject({ code: 4, hold: { reason: "budget" }, spent: { tokens: 1200, costUsd: 0.5 } });
  expect(await outcome(person, "resume")).toMatchObject({ code: 4, hold: { reason: "budget" } });
  expect(bob.calls()).toEqual([]);
  expect(await person.ok("resume", "--budget", more)).toMatch(/1,?200 tokens, \$0\.50/);
});

test("the limit of turns counts since the person last acted", async () => {
  const { person, ada, bob } = await createTeam({ config: { limits: { turns: 2 } } });
  ada.script("build", sets(1), sets(2));
  bob.script("review", objects([blocker("Leak")]), approves());
  expect(await outcome(person, "run", "Count")).toMatchObject({ code: 4, hold: { reason: "turns" } });
  await refused(ada.gitcollab("resume"), 1, /for the person/);
  expect(await outcome(person, "resume")).toMatchObject({ code: 0, round: 2 });
});
