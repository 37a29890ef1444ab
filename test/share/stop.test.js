import { expect, test } from "vitest";
import { approves, createTeam, eventually } from "../support/team.js";
import { agreement, draft, turns } from "./support.js";

const writesOwn = { run: "echo 1 > file-$$.js" };

/** Holds the run still from its first review until `stop` has found that change approved. */
async function stopBetween(team, reviewer, ...command) {
  reviewer.script("review", approves({ gate: "go" }));
  const running = team.person.gitcollab(...command);
  await eventually(() => expect(turns(reviewer, "review")).toHaveLength(1));
  running.child.kill("SIGSTOP");
  try {
    team.open("go");
    await eventually(async () => expect(await team.events("verdict")).toHaveLength(1));
    await team.person.ok("stop");
  } finally {
    running.child.kill("SIGCONT");
  }
  return running;
}

test("a stop between two slices ends the plan's run, and only the person's resume goes on", async () => {
  const team = await createTeam();
  const { person, ada, bob } = team;
  ada.script("plan", draft("Plain"));
  bob.script("debate", agreement);
  bob.script("build", writesOwn);
  const { id } = await person.json("plan", "Add two files");
  expect((await stopBetween(team, ada, "accept", id, "--yes")).code).toBe(1);
  expect(turns(bob, "build")).toHaveLength(1);
  expect(await ada.gitcollab("resume", id)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("stopped by the person"),
  });
  expect(await person.ok("resume", id)).toContain("every slice is approved");
});

test("a stop between two tasks ends the board", async () => {
  const team = await createTeam();
  const { person, ada, bob } = team;
  ada.script("build", writesOwn);
  for (const title of ["One", "Two"]) await person.ok("task", "add", title);
  await stopBetween(team, bob, "run", "--board", "--driver", "ada");
  expect(turns(ada, "build")).toHaveLength(1);
  expect(await team.changes()).toHaveLength(1);
});
