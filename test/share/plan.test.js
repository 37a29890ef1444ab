import { expect, test } from "vitest";
import { parseChallenge, parseDraft } from "../../src/agents/answers/plan.ts";
import { pathsIn } from "../../src/model/paths.ts";
import { blocker, createTeam, objects } from "../support/team.js";
import { agreement, draft, objection, turns } from "./support.js";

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

test("items that a model writes as objects, or alone, are read as text", () => {
  const answer = { files: [{ path: "a.js", why: "new" }], risks: "None", tradeoffs: null, slices: ["Add a"] };
  expect(parseDraft(JSON.stringify(answer), "").draft).toMatchObject({
    files: ["a.js: new"],
    risks: ["None"],
    tradeoffs: [],
  });
  expect(pathsIn(["a.js: new", "`src/b.js` (the client)", "my docs/c.md"])).toEqual([
    "a.js",
    "src/b.js",
    "my docs/c.md",
  ]);
  expect(parseChallenge('{"agrees": true, "objections": [{"file": "a.js", "issue": "leaks"}]}')).toMatchObject({
    agrees: false,
    objections: ["a.js: leaks"],
  });
});

test("a process that sleeps through a stop and a resume leaves the debate to the other", async () => {
  const team = await createTeam();
  const { person, ada, bob } = team;
  ada.script("plan", draft("Plain"));
  bob.script("debate", { gate: "never" }, { gate: "go", ...agreement });
  const first = person.gitcollab("plan", "Add two files");
  await bob.called();
  first.child.kill("SIGSTOP");
  await person.ok("stop");
  const second = person.gitcollab("resume");
  await bob.called(2);
  first.child.kill("SIGCONT");
  expect((await first).stdout).toContain("Another process has taken it up");
  team.open("go");
  expect((await second).code).toBe(4);
  expect(bob.calls()).toHaveLength(2);
});

test("a plan is not approved by an accept --yes that may be meant for a change, and a rejected one is no advice", async () => {
  const { person, ada, bob } = await createTeam();
  ada.script("plan", draft("Plain"));
  bob.script("debate", agreement);
  bob.script("review", objects([blocker("Wrong")]));
  bob.script("build", { say: "rate limit exceeded (429)", exit: 1 });
  const { id } = await person.json("plan", "Add two files");
  await ada.handoff({ "app.js": "1\n" });
  expect((await person.gitcollab("accept", "--yes")).stderr).toContain("is not accepted unseen");
  expect(await person.ok("show", id, "--markdown")).toMatch(/^## Add two files[\s\S]*1\. Add a/);
  await person.gitcollab("accept", id, "--yes");
  expect(await bob.ok("brief")).toContain("Plan: Add two files");
  await person.ok("reject", id);
  expect(await bob.ok("brief")).not.toContain("Plan: Add two files");
});

test("an agent that has left the config halts the debate by name, and is replaced for the slices", async () => {
  const { person, ada, bob, cy } = await createTeam({ agents: { ada: {}, bob: {}, cy: {} } });
  ada.script("plan", draft("Plain", ["a"]));
  bob.script("debate", agreement);
  cy.script("build", { write: { "a.js": "a\n" } });
  const { id } = await person.json("plan", "Add a file");
  await person.ok("agent", "remove", "bob");
  expect((await person.gitcollab("resume", "-m", "Keep it small")).stdout).toMatch(
    /bob has not judged this draft[\s\S]*bob is no longer in the config/,
  );
  expect(await person.ok("accept", id, "--yes")).toContain("cy → ada");
});
