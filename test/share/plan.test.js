import { expect, test } from "vitest";
import { parseChallenge, parseDraft } from "../../src/agents/answers/plan.ts";
import { blocker, createTeam, objects } from "../support/team.js";

const slices = [
  { title: "Add a", description: "The first half." },
  { title: "Add b", description: "The second half." },
];
const draft = (approach) => ({
  approach,
  files: ["a.js", "b.js"],
  tradeoffs: ["Two files over one"],
  risks: ["None"],
  slices,
});
const objection = (...objections) => ({ agrees: false, objections });
const agreement = { agrees: true, objections: [] };
const turns = (agent, kind) => agent.calls().filter(({ turn }) => turn === kind);

test("a debate with an interjection, a halt and a resume, then two slices with swapped roles, landed", async () => {
  const team = await createTeam();
  const { person, ada, bob } = team;
  ada.script(
    "plan",
    { ...draft("First try"), write: { "app.js": "scribble" } },
    { gate: "never" },
    draft("Second try"),
  );
  bob.script("debate", { gate: "go", ...agreement }, agreement);
  const debating = person.gitcollab("plan", "Add two files", "--swap");
  await bob.called();
  await person.ok("resume", "-m", "No new dependencies");
  team.open("go");
  // An agreement that did not know of the interjection does not end the debate.
  expect((await ada.called(2)).prompt).toContain("No new dependencies");
  await person.ok("stop");
  expect((await debating).code).toBe(1);

  const halted = await person.gitcollab("resume");
  expect(halted).toMatchObject({ code: 4, stdout: expect.stringMatching(/Second try[\s\S]*ada and bob agree/) });
  for (const shell of [ada, bob, person]) expect(await shell.git("status", "--porcelain")).toBe("");

  bob.script("build", { write: { "a.js": "a\n" } });
  ada.script("build", { run: "cat a.js", write: { "b.js": "b\n" } });
  const built = await person.gitcollab("accept", "--yes");
  expect(built).toMatchObject({ code: 0, stdout: expect.stringContaining("every slice is approved") });
  expect(turns(ada, "build")[0].ran).toBe("a\n");
  expect(turns(ada, "review")[0].prompt).toMatch(/slice 1 of 2 of the approved plan[\s\S]*Second try/);
  expect(turns(bob, "review")[0].prompt).not.toContain("+++ b/a.js");
  expect(await person.git("ls-files", "?.js")).toBe("");

  await person.ok("accept", "--yes");
  expect(await person.git("ls-files", "?.js")).toBe("a.js\nb.js");
  expect(await person.json("status")).toMatchObject({
    plans: [],
    changes: [],
    decisions: [{ text: "Plan: Add two files. Second try." }],
  });
  expect(await person.ok("log")).toMatch(/Add two files.*landed[\s\S]*interjects: No new dependencies/);
});

test("by default the challenger builds every slice, and a paused slice is resumed with the rest", async () => {
  const team = await createTeam();
  const { person, ada, bob } = team;
  ada.script("plan", draft("Plain"));
  bob.script("debate", agreement);
  bob.script(
    "build",
    { say: "rate limit exceeded (429)", exit: 1 },
    { write: { "a.js": "a\n" } },
    { write: { "b.js": "b\n" } },
  );
  const { id } = await person.json("plan", "Add two files");
  expect((await bob.gitcollab("accept", id, "--yes")).code).toBe(1);
  expect((await person.gitcollab("accept", id, "--yes")).code).toBe(4);
  expect((await person.gitcollab("accept", id, "--yes")).stderr).toContain("its slice 1 is not");
  await person.ok("resume", id);
  expect([turns(ada, "build").length, turns(ada, "review").length]).toEqual([0, 2]);
  expect(await person.ok("reject", id)).toMatch(/rescue[\s\S]*rescue/);
  expect(await person.json("status")).toMatchObject({ plans: [], changes: [] });
});

test("a slice that stalls stops the plan there", async () => {
  const { person, ada, bob } = await createTeam();
  ada.script("plan", draft("Plain"));
  bob.script("debate", agreement);
  bob.script("build", { write: { "a.js": "a\n" } });
  ada.script("review", objects([blocker("Not as planned")]));
  await person.gitcollab("plan", "Add two files");
  expect((await person.gitcollab("accept", "--yes")).code).toBe(4);
  expect((await person.json("status")).changes).toHaveLength(1);
});

test("a debate ends when it stops making progress or at six turns, and the person can ask for more", async () => {
  const { person, ada, bob } = await createTeam();
  ada.script("plan", draft("The same"));
  bob.script("debate", objection("The cache is never cleared"));
  expect(await person.json("plan", "Add a cache")).toMatchObject({ hold: { reason: "stuck" }, turns: 4 });
  expect((await ada.gitcollab("resume")).stderr).toContain("is for the person");
  bob.script("debate", objection("Locks leak"), objection("Wrong order"), objection("No test"));
  expect(await person.json("resume")).toMatchObject({ hold: { reason: "limit" }, turns: 6 });
});

test("a debate that was killed shows as halted, and goes on", async () => {
  const { person, ada, bob } = await createTeam();
  ada.script("plan", draft("Plain"));
  bob.script("debate", { gate: "never" }, agreement);
  const debating = person.gitcollab("plan", "Add two files", "--model", "big");
  await bob.called();
  debating.child.kill("SIGKILL");
  await debating;
  expect(await person.ok("status")).toContain("the debate was interrupted");
  expect(await person.json("resume")).toMatchObject({ hold: { reason: "agreed" } });
  expect(ada.calls()).toMatchObject([{ env: { GITCOLLAB_MODEL: "big" } }]);
});

test.each([
  ['{"agrees": true, "objections": []}', true],
  ['{"agrees": true, "objections": ["But it leaks"]}', false],
  ["I agree.", false],
  ['{"agrees": "true"}', false],
  ["", undefined],
])("agreement is never guessed: %s", (answer, agrees) => {
  expect(parseChallenge(answer)?.agrees).toBe(agrees);
});

test("a plan in prose has one slice, and a cut-off one is no plan", () => {
  expect(parseDraft("Edit app.js.", "The task").draft).toMatchObject({
    approach: "Edit app.js.",
    slices: [{ title: "The task" }],
  });
  expect(parseDraft('{"approach": "x", "slices": [{"ti', "The task")).toBeUndefined();
});
