import { expect, test } from "vitest";
import { lapseOf, renewalOf } from "../../src/model/lease.ts";
import { covers, mayShare } from "../../src/model/paths.ts";
import { approves, createTeam, eventually, TRAILER } from "../support/team.js";
import { later, stateOf } from "./support.js";

test("a lead files a task for forty handlers, a helper does them, and the task waits for the person", async () => {
  const handlers = Array.from({ length: 41 }, (_, number) => `handlers/h${number}.js`);
  const all = (paths, text) => Object.fromEntries(paths.map((path) => [path, text]));
  const team = await createTeam({ files: all(handlers, "old\n") });
  const { person, ada, bob } = team;
  await ada.handoff({ [handlers[0]]: "new\n" }, "Fix the first handler");
  const example = await ada.git("rev-parse", "HEAD");
  bob.script("build", {
    write: all(handlers.slice(1), "new\n"),
    subject: "Fix the other handlers",
    summary: "h7 needed no lock.",
  });
  const task = await ada.json(
    "task",
    "add",
    "Fix the other forty",
    "--paths",
    "handlers/",
    "--example",
    "HEAD",
    "--ruled-out",
    "a codemod",
    "--to",
    "bob",
  );
  await eventually(async () => expect(await stateOf(team, task.id)).toBe("awaiting-acceptance"));
  await team.idle();

  const { prompt, env } = bob.calls().find(({ turn }) => turn === "build");
  expect(env.GITCOLLAB_COMMIT).toBe(example);
  for (const part of ["Fix the other forty", example, "a codemod"]) expect(prompt).toContain(part);
  expect(ada.calls()).toMatchObject([{ turn: "review", env: { GITCOLLAB_BASE: example } }]);
  expect(await person.ok("task", "list")).toContain("h7 needed no lock.");
  expect((await bob.gitcollab("accept", task.id, "--yes")).code).toBe(1);
  expect(person.read(handlers[40])).toBe("old\n");

  await person.ok("accept", task.id, "--yes");
  expect(handlers.map(person.read)).toEqual(handlers.map(() => "new\n"));
  expect(await stateOf(team, task.id)).toBe("done");
  expect(await team.changes()).toEqual([]);
});

test("sixteen racing claims have one winner", async () => {
  const team = await createTeam();
  const { id } = await team.person.json("task", "add", "Only once");
  const names = Array.from({ length: 16 }, (_, number) => `agent${number}`);
  const results = await Promise.all(
    names.map((name) => team.person.with({ GITCOLLAB_AGENT: name }).gitcollab("task", "claim", id)),
  );
  expect(results.map(({ code }) => code).sort()).toEqual([0, ...Array(15).fill(1)]);
  expect((await team.events("claimed")).map(({ by }) => by)).toEqual([
    names[results.findIndex(({ code }) => code === 0)],
  ]);
});

test("a claim owns its paths against commits, handoffs, forced commits and other claims", async () => {
  const team = await createTeam({ files: { "api/a.js": "0\n" } });
  const { person, ada, bob } = team;
  const { id } = await person.json("task", "add", "Rework the API", "--paths", "api/**/*.js");
  const other = await person.json("task", "add", "Rename a", "--paths", "./api/a.js");
  await ada.ok("task", "claim", id);
  expect((await bob.gitcollab("task", "claim", other.id)).stderr).toContain("ada owns some of its paths");

  bob.write({ "api/a.js": "1\n" });
  for (const refused of [
    await bob.run("git", ["commit", "-am", "Mine"]),
    await bob.gitcollab("handoff", "-m", "Mine"),
  ]) {
    expect(refused).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(`ada owns api/a.js, through task ${id}`),
    });
  }
  await bob.commit(`Forced\n\n${TRAILER}`, {}, "--no-verify");
  expect(await bob.gitcollab("wait")).toMatchObject({ code: 3, stdout: expect.stringContaining("ada owns api/a.js") });
  expect(ada.calls()).toEqual([]);

  await ada.commit("The owner may", { "api/a.js": "2\n" });
  await person.commit("So may the person", { "api/b.js": "3\n" });
  await ada.ok("task", "release");
  expect((await bob.handoff({ "api/a.js": "4\n" })).code).toBe(0);
});

test("a claim made by hand has a term that activity renews, and a holder that lost it cannot finish", async () => {
  const team = await createTeam();
  const { person, ada, bob } = team;
  const { id } = await person.json("task", "add", "Slow work");
  expect(await ada.ok("task", "claim")).toContain("for 30 minutes");
  await later(ada, 25).ok("task", "note", "Half way");
  expect((await later(bob, 50).gitcollab("task", "claim", id)).stderr).toContain("ada holds it");
  await later(bob, 60).ok("task", "claim", id);
  expect(await later(ada, 61).gitcollab("task", "done", id)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("bob does"),
  });
});

test("a holder that waits for the person keeps its lease, and accepting its change makes the task done", async () => {
  const team = await createTeam();
  const { person, ada, bob } = team;
  const { id } = await person.json("task", "add", "Set the value");
  await ada.ok("task", "claim", id);
  await ada.handoff({ "app.js": "1\n" });
  expect((await later(bob, 600).gitcollab("task", "claim", id)).code).toBe(1);
  await ada.ok("task", "done", "-m", "It is 1.");
  expect(await stateOf(team, id)).toBe("awaiting-acceptance");
  await person.ok("accept", "--yes");
  expect(await stateOf(team, id)).toBe("done");
});

test("dependencies, blockers and rejection", async () => {
  const team = await createTeam();
  const { person, ada } = team;
  const first = await person.json("task", "add", "First");
  const second = await person.json("task", "add", "Second", "--after", first.id);
  expect((await ada.gitcollab("task", "claim", second.id)).stderr).toContain(`waits for ${first.id}`);
  await ada.ok("task", "claim");
  await ada.ok("task", "block", "No access to staging");
  expect(await person.ok("status")).toContain("No access to staging");
  await ada.ok("task", "done");
  expect(await stateOf(team, second.id)).toBe("waiting");
  await person.ok("reject", first.id, "-m", "Not what I meant");
  expect(await ada.ok("task", "claim")).toContain("Not what I meant");
  await person.ok("reject", first.id);
  expect([await stateOf(team, first.id), await stateOf(team, second.id)]).toEqual(["dropped", "blocked"]);
  expect(await person.ok("log")).toMatch(/First +dropped[\s\S]*claimed by ada[\s\S]*sent back: Not what I meant/);
});

test("run --board works through the ready tasks with both builders at once", async () => {
  const team = await createTeam();
  const { person, ada, bob } = team;
  ada.script("build", { gate: "go", run: "echo 1 > ada-$$.js" });
  bob.script("build", { gate: "go", run: "echo 1 > bob-$$.js" });
  const ids = [];
  for (const title of ["One", "Two", "Three"]) ids.push((await person.json("task", "add", title)).id);
  ids.push((await person.json("task", "add", "Four", "--after", ids[0])).id);
  const running = person.gitcollab("run", "--board");
  await Promise.all([ada.called(), bob.called()]);
  team.open("go");
  expect((await running).code).toBe(0);
  const states = (await person.json("task", "list")).map(({ state }) => state);
  expect(states).toEqual(["awaiting-acceptance", "awaiting-acceptance", "awaiting-acceptance", "waiting"]);
});

test("a run's claim ends with the run, and its change finishes the task when it is resumed", async () => {
  const team = await createTeam();
  const { person, ada, bob } = team;
  const { id } = await person.json("task", "add", "Add b");
  ada.script("build", { gate: "never" }, { write: { "b.js": "1\n" } });
  bob.script("review", approves());
  const running = person.gitcollab("run", "--from-task", id);
  await ada.called();
  expect(await stateOf(team, id)).toBe("claimed");
  running.child.kill("SIGKILL");
  await running;
  expect(await stateOf(team, id)).toBe("open");
  await person.ok("resume");
  expect(await stateOf(team, id)).toBe("awaiting-acceptance");
});

test("a helper starts no helpers, and a proposed one is added only by the person", async () => {
  const team = await createTeam();
  const { person, ada } = team;
  const headless = ada.with({ GITCOLLAB_TURN: "build" });
  expect((await headless.gitcollab("task", "add", "More", "--to", "bob")).stderr).toContain("starts no other turns");
  const { id } = JSON.parse(
    await ada.ok("agent", "propose", "cy", "--json", "-m", "For docs", "--", "my-agent", "--fast"),
  );
  const names = async () => (await person.json("agent", "list")).map(({ name }) => name);
  expect((await ada.gitcollab("accept", id, "--yes")).code).toBe(1);
  expect((await person.gitcollab("accept")).stderr).toContain('["my-agent","--fast"]');
  expect(await names()).toEqual(["ada", "bob"]);
  await person.ok("accept", id, "--yes");
  expect(await names()).toEqual(["ada", "bob", "cy"]);
});

test("status warns when two open changes would conflict, and not when they only share a file", async () => {
  const body = (first, last) => `${first}\n${"same\n".repeat(10)}${last}\n`;
  const { person, ada, bob } = await createTeam({ files: { "app.js": body("a", "z") } });
  await ada.handoff({ "app.js": body("ada", "z") });
  await bob.handoff({ "app.js": body("a", "bob") });
  expect((await person.json("status")).warnings).toEqual([]);
  await bob.commit(`Change the app\n\n${TRAILER}`, { "app.js": body("bob", "z") }, "--amend");
  await bob.ok("wait");
  expect((await person.json("status")).warnings).toEqual([expect.stringMatching(/would conflict, in app\.js/)]);
});

const claim = { at: new Date(0).toISOString(), until: new Date(1_800_000).toISOString(), holder: "h-1" };
const signs = { isSessionAlive: true, isWaiting: false, activeAt: 0 };

test.each([
  ["active", signs, 119, undefined],
  ["stuck", signs, 121, "no activity for 120 s"],
  ["waiting", { ...signs, isWaiting: true }, 9000, undefined],
  ["gone while waiting", { ...signs, isWaiting: true, isSessionAlive: false }, 1, "its session ended"],
  ["in another clone", undefined, 1799, undefined],
  ["past its term in another clone", undefined, 1801, "its term ran out"],
])("the lease of a holder that is %s", (_, known, seconds, reason) => {
  expect(lapseOf(claim, known, seconds * 1000)).toBe(reason);
});

test("a term is renewed only by half a term or more", () => {
  expect(renewalOf(claim, { ...signs, activeAt: 899_000 }, 899_000)).toBeUndefined();
  expect(renewalOf(claim, { ...signs, activeAt: 900_000 }, 900_000)).toBe(new Date(2_700_000).toISOString());
});

test.each([
  ["src", "src/a/b.js", true],
  ["src", "src2/a.js", false],
  ["src/*.js", "src/a/b.js", false],
  ["src/**/*.js", "src/b.js", true],
  ["app/[id]/*.tsx", "app/[id]/page.tsx", true],
  ["*.md", "axmd", false],
])("the pattern %s and the path %s", (pattern, path, isCovered) => {
  expect(covers(pattern, path)).toBe(isCovered);
});

test.each([
  ["src/*/a.js", "src/api", true],
  ["**/*.test.js", "src", true],
  ["src/a*.js", "src/*b.js", true],
  ["src/*.js", "src/*.css", false],
  ["**/*.js", "README.md", false],
  ["src/*/a.js", "docs", false],
])("whether claims on %s and %s could meet", (one, other, couldMeet) => {
  expect([mayShare(one, other), mayShare(other, one)]).toEqual([couldMeet, couldMeet]);
});

test("accept --yes adds no proposed agent that it does not name", async () => {
  const { person, ada } = await createTeam();
  const { id } = await ada.json("agent", "propose", "cy", "--cli", "codex");
  expect(await person.gitcollab("accept", "--yes")).toMatchObject({ code: 2, stderr: expect.stringContaining(id) });
  expect(await person.ok("show", id)).toContain("the codex CLI");
  expect(await person.json("agent", "list")).toHaveLength(2);
});
