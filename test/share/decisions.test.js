import { expect, test } from "vitest";
import { chooseAdvice } from "../../src/model/decisions.ts";
import { blocker, createTeam, objects } from "../support/team.js";

test("decisions reach later prompts by path, as advice, and a superseded one does not", async () => {
  const { person, ada, bob } = await createTeam();
  const old = await bob.json("decide", "Use callbacks", "--paths", "app.js");
  await bob.ok(
    "decide",
    "Use promises",
    "--reason",
    "errors propagate",
    "--ruled-out",
    "callbacks nest",
    "--paths",
    "app.js",
    "--supersedes",
    old.id,
  );
  await person.ok("decide", "Docs are in French", "--paths", "docs");
  await ada.handoff({ "app.js": "1\n" });
  const [{ prompt }] = bob.calls();
  expect(prompt).toMatch(/advice, not rules[\s\S]*Use promises\. Why: errors propagate\. Ruled out: callbacks nest\./);
  expect(prompt).not.toMatch(/Use callbacks|French/);
  expect(await person.ok("log", "--decisions")).toContain(`in place of ${old.id}`);
});

test("an agent cannot supersede the person's decision", async () => {
  const { person, ada } = await createTeam();
  const { id } = await person.json("decide", "No new dependencies");
  expect((await ada.gitcollab("decide", "Some are fine", "--supersedes", id)).code).toBe(1);
});

test("a final reviewer gets no decision from the change that it judges, and the next change gets its ruling", async () => {
  const team = await createTeam({ agents: { ada: {}, bob: {}, fin: { role: "final-reviewer" } } });
  const { person, ada, bob, fin } = team;
  await person.ok("decide", "Tabs are out");
  await ada.ok("decide", "Settled before the handoff");
  bob.script("review", objects([blocker("The value is magic")]), { status: "APPROVED" });
  await ada.handoff({ "app.js": "1\n" });
  await ada.ok("decide", "Settled during the review", "--paths", "app.js");
  await person.ok("rule", (await team.changes())[0].findings[0].id, "--for", "driver", "-m", "Magic is fine here");
  await ada.ok("wait");
  expect(fin.calls()[0].prompt).toContain("Tabs are out");
  expect(fin.calls()[0].prompt).not.toMatch(/Settled|magic/i);
  await person.ok("accept", "--yes");
  await ada.handoff({ "app.js": "2\n" });
  expect(bob.calls()[1].prompt).toContain("Magic is fine here");
});

test("advice has a fixed size, with the relevant and the recent first", () => {
  const decisions = Array.from({ length: 200 }, (_, at) => ({
    id: `d-${at}`,
    by: "ada",
    text: "x".repeat(200),
    paths: at === 3 ? ["src"] : [],
  }));
  const advice = chooseAdvice(decisions, ["src/a.js"]);
  expect(advice.slice(0, 3).map((line) => line.split(" ")[0])).toEqual(["d-3", "d-199", "d-198"]);
  expect(advice.join("").length).toBeLessThanOrEqual(3000);
});

test("brief gives role, task, findings, unread messages and decisions, and a message only once", async () => {
  const { person, ada, bob } = await createTeam();
  await person.ok("task", "add", "Set the value");
  await ada.ok("task", "claim");
  bob.script("review", objects([blocker("The value is magic")]));
  await ada.handoff({ "app.js": "1\n" });
  await bob.ok("say", "The build is slow today");
  await person.ok("decide", "No globals");
  const brief = await ada.ok("brief");
  for (const part of ["You are ada, a builder", "Set the value", "The value is magic", "slow today", "No globals"])
    expect(brief).toContain(part);
  expect(await ada.ok("brief")).not.toContain("slow today");
});
