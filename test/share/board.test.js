import { expect, test } from "vitest";
import { createTeam, eventually } from "../support/team.js";
import { later, stateOf, turns } from "./support.js";

const quota = { say: "rate limit exceeded (429)", exit: 1 };
const writesOwn = { run: "echo 1 > file-$$.js" };

async function file({ person }, ...tasks) {
  const ids = [];
  for (const args of tasks) ids.push((await person.json("task", "add", ...[args].flat())).id);
  return ids;
}

test("a task whose paths were owned is taken up after their owner has run out of quota", async () => {
  const team = await createTeam({ agents: { cy: { role: "reviewer" }, ada: {}, bob: {} } });
  // Whichever builder comes first meets the quota.
  const first = `mkdir ${team.world.root}/first 2>/dev/null`;
  const command = ["sh", "-c", `if ${first}; then echo "${quota.say}"; exit 1; fi; ${writesOwn.run}; echo Done`];
  for (const name of ["ada", "bob"])
    await team.person.ok("config", "set", `agents.${name}.command`, JSON.stringify(command));
  await file(team, ["One", "--paths", "src/*/a.js"], ["Two", "--paths", "src/api"]);
  expect((await team.person.gitcollab("run", "--board")).code).toBe(4);
  const states = (await team.person.json("task", "list")).map(({ state }) => state);
  expect(states.sort()).toEqual(["awaiting-acceptance", "open"]);
  expect(await team.person.ok("run", "--board")).toMatch(/c-\w+ carries it out; resume or reject that/);
});

test("a builder that is broken does not spoil every task", async () => {
  const team = await createTeam();
  team.ada.script("build", { say: "It broke", exit: 1 });
  await file(team, "One", "Two", "Three");
  expect((await team.person.gitcollab("run", "--board", "--driver", "ada")).code).toBe(1);
  expect(await team.changes()).toHaveLength(1);
});

test("stop ends the board, and starts no further task", async () => {
  const team = await createTeam();
  const { person, ada, bob } = team;
  for (const agent of [ada, bob]) agent.script("build", { gate: "never" });
  await file(team, "One", "Two", "Three");
  const running = person.gitcollab("run", "--board");
  await Promise.all([ada.called(), bob.called()]);
  await person.ok("stop");
  expect((await running).code).toBe(1);
  expect(await team.changes()).toHaveLength(2);
});

test("a lead gives away the task that it holds, and keeps it if the helper cannot start", async () => {
  const team = await createTeam();
  const { ada, bob } = team;
  const [id] = await file(team, ["One", "--paths", "src"]);
  bob.script("build", writesOwn);
  await ada.ok("task", "claim");
  await ada.ok("task", "block", "No key");
  expect((await ada.gitcollab("task", "give", "--to", "bob")).stderr).toContain("No key");
  expect(await stateOf(team, id)).toBe("claimed");
  await ada.ok("task", "block", "--clear");
  await ada.ok("task", "give", "--to", "bob");
  await eventually(async () => expect(await stateOf(team, id)).toBe("awaiting-acceptance"));
});

test("a helper that says it is done still goes through review, and a read-only turn claims nothing", async () => {
  const team = await createTeam();
  const { person, ada, bob } = team;
  const [id] = await file(team, "One", "Two");
  ada.script("build", { gate: "go", run: `gitcollab task done -m "All there"`, write: { "a.js": "a\n" } });
  bob.script("review", { run: "gitcollab task claim 2>&1 || true", status: "APPROVED", summary: "Fine." });
  const running = person.gitcollab("run", "--from-task", id);
  await ada.called();
  expect(await stateOf(team, id)).toBe("claimed");
  team.open("go");
  await running;
  expect(turns(bob, "review")[0].ran).toContain("a read-only turn cannot claim");
  expect(await person.ok("task", "list")).toMatch(/awaits acceptance[\s\S]*All there/);
});

test("a task is tied to what was handed off for it, even under an earlier lease, and to nothing older", async () => {
  const team = await createTeam();
  const { ada, bob } = team;
  const [one, two] = await file(team, "One", "Two");
  bob.script("review", { gate: "go", status: "APPROVED", summary: "Fine." });
  await ada.commitHandoff({ "a.js": "a\n" });
  await bob.called();
  await ada.ok("task", "claim", one);
  team.open("go");
  await ada.ok("wait");
  expect(await ada.ok("task", "done")).toContain("accepting it lands nothing");

  await ada.ok("task", "claim", two);
  await ada.handoff({ "b.js": "b\n" });
  await ada.ok("task", "release");
  await later(ada, 1).ok("task", "claim", two);
  expect(await later(ada, 1).ok("task", "done")).toMatch(/awaits acceptance, in c-/);
});
