import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { approves, blocker, createTeam, eventually, isAlive, objects } from "../support/team.js";
import { app, outcome, refused, sets } from "./support.js";

const gone = (pid) => eventually(() => expect(isAlive(pid)).toBe(false));

// Holds the first commit up until the test lets it go.
async function teamWithSlowHook() {
  const team = await createTeam();
  const [entered, leave] = ["entered", "leave"].map((name) => join(team.world.root, name));
  const hook = `#!/bin/sh\ntouch ${entered}\nuntil [ -e ${leave} ]; do sleep 0.05; done\n`;
  team.person.write({ ".git/hooks/commit-msg": hook });
  await team.person.ok("init", "--yes", "--local");
  return {
    ...team,
    inHook: () => eventually(() => expect(existsSync(entered)).toBe(true)),
    leaveHook: () => team.world.at(".").write({ leave: "" }),
  };
}

test.each(["stop", "SIGINT", "SIGKILL"])(
  "%s in a driver's turn ends the agent, and resume keeps its edits",
  async (how) => {
    const { person, ada, bob, changes } = await createTeam();
    ada.script("build", sets(1, { gate: "never" }), { write: { "more.txt": "more\n" } });
    const running = person.gitcollab("run", "Count");
    const { pid } = await ada.called();
    if (how === "stop") await person.ok("stop");
    else running.child.kill(how);
    expect((await running).code).toBe(how === "SIGKILL" ? null : 1);
    await gone(pid);
    expect(await changes()).toMatchObject([{ state: "paused" }]);
    expect(await outcome(person, "resume")).toMatchObject({ code: 0, round: 1 });
    expect(await ada.git("show", "--format=", "--name-only")).toBe("app.js\nmore.txt");
    expect(bob.calls()).toHaveLength(1);
  },
);

test.each(["stop", "SIGINT"])("%s in a review ends the reviewer, and resume wakes no driver", async (how) => {
  const { person, ada, bob } = await createTeam();
  ada.script("build", sets(1));
  bob.script("review", approves({ gate: "never" }), approves());
  const running = person.gitcollab("run", "Count");
  const { pid } = await bob.called();
  if (how === "stop") await person.ok("stop");
  else running.child.kill(how);
  expect(await running).toMatchObject({ code: 1, stdout: expect.stringMatching(/next: gitcollab resume c-/) });
  await gone(pid);
  expect(await outcome(person, "resume")).toMatchObject({ code: 0, round: 1 });
  expect(ada.calls()).toHaveLength(1);
});

test("after kill -9 in a review the verdict still arrives, and resume goes on from it", async () => {
  const { person, ada, bob, open } = await createTeam();
  ada.script("build", sets(1), sets(2));
  bob.script("review", objects([blocker("Leak")], { gate: "go" }), approves());
  const running = person.gitcollab("run", "Count");
  await bob.called();
  running.child.kill("SIGKILL");
  await running;
  open("go");
  expect(await outcome(person, "resume")).toMatchObject({ code: 0, round: 2, spent: { turns: 4 } });
});

test("resume goes on after every process was killed, as by a reboot", async () => {
  const { person, ada, bob, workers } = await createTeam();
  ada.script("build", sets(1));
  bob.script("review", approves({ gate: "never" }), approves());
  const running = person.gitcollab("run", "Count");
  const { pid } = await bob.called();
  const killed = workers();
  for (const worker of killed) process.kill(worker, "SIGKILL");
  await Promise.all([running, ...[pid, ...killed].map(gone)]);
  // In place of waiting for their heartbeats to lapse.
  rmSync(join(person.path, ".git/collab/live"), { recursive: true });
  expect(await outcome(person, "resume")).toMatchObject({ code: 0, round: 1 });
  expect(ada.calls()).toHaveLength(1);
});

test("after kill -9 in the commit, resume commits without another turn", async () => {
  const { person, ada, inHook, leaveHook } = await teamWithSlowHook();
  ada.script("build", sets(1));
  const running = person.gitcollab("run", "Count");
  await inHook();
  running.child.kill("SIGKILL");
  await running;
  leaveHook();
  await eventually(async () => expect(await outcome(person, "resume")).toMatchObject({ code: 0, round: 1 }));
  expect(ada.calls()).toHaveLength(1);
});

test("a stop during the commit holds", async () => {
  const { person, ada, bob, inHook, leaveHook } = await teamWithSlowHook();
  ada.script("build", sets(1));
  const running = person.gitcollab("run", "Count");
  await inHook();
  await person.ok("stop");
  leaveHook();
  expect([(await running).code, bob.calls()]).toEqual([1, []]);
  expect(await outcome(person, "resume")).toMatchObject({ code: 0, round: 1, spent: { turns: 2 } });
});

test("two runs build side by side; stop ends the named one, and both land", async () => {
  const { person, ada, open } = await createTeam();
  ada.script("build", { write: { "one.txt": "1\n" }, gate: "go" }, { write: { "two.txt": "2\n" }, gate: "go" });
  const first = outcome(person, "run", "One");
  await ada.called();
  const second = outcome(person, "run", "Two");
  const { cwd } = await ada.called(2);
  expect(cwd).not.toBe(ada.path);
  const [one, two] = (await person.json("status")).changes.toSorted((a, b) => a.title.localeCompare(b.title));
  await refused(person.gitcollab("resume", one.id), 1, /driving c-\w+ already/);
  await person.ok("stop", two.id);
  expect((await second).state).toBe("paused");
  open("go");
  expect((await first).state).toBe("approved");
  await person.ok("resume", two.id);
  for (const { id } of [one, two]) await person.ok("accept", id, "--yes");
  expect([person.read("one.txt"), person.read("two.txt"), existsSync(cwd)]).toEqual(["1\n", "2\n", false]);
  expect(await person.git("branch", "--list", "collab/ada-*")).toBe("");
});

test("a direction given during the last review is not lost to an approval", async () => {
  const { person, ada, bob } = await createTeam();
  ada.script("build", sets(1), sets(2));
  bob.script("review", approves({ gate: "never" }), approves());
  const running = outcome(person, "run", "Count");
  await bob.called();
  await person.ok("resume", "-m", "Use two.");
  expect(await running).toMatchObject({ code: 0, round: 2 });
  for (const agent of [ada, bob]) expect(agent.calls()[1].prompt).toContain("Use two.");
});

test("a commit that overtakes the review ends the run, and resume reviews it", async () => {
  const { person, ada, bob } = await createTeam();
  ada.script("build", sets(1));
  bob.script("review", approves({ gate: "never" }), approves());
  const running = outcome(person, "run", "Count");
  await bob.called();
  const commit = await ada.commit("By hand", app(2), "--no-verify");
  await person.gitcollab("review");
  expect((await running).state).toBe("superseded");
  expect(await outcome(person, "resume")).toMatchObject({ code: 0, commit });
});

test("resume does not abandon a driver's edits in a worktree that is in use", async () => {
  const { person, ada } = await createTeam();
  ada.script("build", sets(1, { say: "usage limit reached", exit: 1 }), { summary: "It was all there." });
  expect((await outcome(person, "run", "Count")).hold.reason).toBe("quota");
  await refused(ada.gitcollab("resume"), 1, /holds the unfinished work/);
  expect(await outcome(person, "resume")).toMatchObject({ code: 0, branch: "collab/ada" });
});
