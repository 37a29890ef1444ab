import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { approves, blocker, createTeam, eventually, objects } from "../support/team.js";
import { app, outcome, refused, sets, stall } from "./support.js";

test("a missing agent or a wrong role stops a run before any work", async () => {
  const kim = { command: undefined, cli: "kimi", role: "reviewer" };
  const { person, ada, events } = await createTeam({ agents: { ada: {}, bob: {}, kim } });
  await refused(person.gitcollab("run", "Count", "--reviewer", "kim"), 1, /install/);
  await refused(person.gitcollab("run", "Count", "--driver", "kim"), 1, /kim is a reviewer/);
  await refused(person.gitcollab("run", "Count", "--driver", "ada", "--reviewer", "ada"), 2, /its own work/);
  await refused(person.gitcollab("run", "Count", "--budget", "lots"), 2, /no budget/);
  await refused(person.gitcollab("run"), 2, /no task to infer/);
  expect([await events(), ada.calls()]).toEqual([[], []]);
});

test("the driver is sent the task first, and later only open findings and rulings", async () => {
  const { person, ada, bob } = await createTeam();
  ada.script("build", sets(1), sets(2));
  const findings = [
    blocker("Typo", { severity: "minor" }),
    blocker("Too slow"),
    blocker("Leak", { severity: "critical" }),
  ];
  bob.script("review", objects(findings), approves());
  const { hold } = await outcome(
    person,
    "run",
    "Plan the counter\n\nIn ```two``` steps.",
    "--files",
    "docs/plan.md",
    "--max-rounds",
    "1",
  );
  await person.ok("rule", hold.findings[1], "--for", "driver", "-m", "Fast enough.");
  await person.ok("resume", "-m", "Keep the name.");
  const prompts = ada
    .calls()
    .map(({ prompt }) => prompt.replace(/f-\w{6}/g, "<finding>").replace(/[0-9a-f]{40}/g, "<commit>"));
  expect(prompts[0]).toMatchSnapshot("first turn");
  expect(prompts[1]).toMatchSnapshot("later turn");
});

test("with no arguments it reviews the branch first, and its fixes land there beside uncommitted edits", async () => {
  const { person, ada, bob } = await createTeam({ files: { "notes.txt": "old\n" } });
  await person.git("switch", "-qc", "feature/fast-count");
  await person.commit("Count faster", app(1));
  person.write({ "notes.txt": "unsaved\n", "draft.txt": "draft\n" });
  ada.script("build", sets(2));
  bob.script("review", objects([blocker("Off by one")]), approves());
  expect(await outcome(person, "run")).toMatchObject({ code: 0, round: 2, target: "feature/fast-count" });
  expect(bob.calls()[0].prompt).toMatch(/fast-count.*Count faster.*\+export const value = 1/s);
  expect(bob.calls()[0].prompt).not.toContain("unsaved");
  await person.ok("accept", "--yes");
  expect(await person.git("log", "main..", "--format=%s")).toBe("Set 2\nCount faster");
  expect(await person.git("status", "--porcelain")).toBe(" M notes.txt\n?? draft.txt");
  expect(await ada.git("rev-parse", "HEAD")).toBe(await person.git("rev-parse", "main"));
});

test("a branch that is approved as it is needs no driver and no acceptance", async () => {
  const { person, ada } = await createTeam();
  await person.git("switch", "-qc", "topic");
  await person.commit("Count", app(1));
  expect(await outcome(person, "run")).toMatchObject({ code: 0, state: "landed" });
  expect(ada.calls()).toEqual([]);
});

test("run goes on with the branch's paused change, but never passes it off as a review of newer commits", async () => {
  const { person, ada, bob } = await createTeam();
  await person.git("switch", "-qc", "topic");
  await person.commit("Count", app(1));
  ada.script("build", sets(2));
  bob.script("review", { say: "usage limit reached", exit: 1 }, objects([blocker("Leak")]), approves());
  const { id } = await outcome(person, "run");
  expect(await outcome(person, "run")).toMatchObject({ id, code: 0 });
  await person.commit("Later", { "later.txt": "later\n" });
  await refused(person.gitcollab("run"), 1, /earlier state of topic/);
});

test("the fixes for a branch do not bring back commits that the person has dropped since", async () => {
  const { person, ada, bob } = await createTeam();
  await person.git("switch", "-qc", "topic");
  await person.commit("Count", { ...app(1), "oops.txt": "oops\n" });
  ada.script("build", { write: { "fix.txt": "fix\n" } });
  bob.script("review", objects([blocker("Leak")]), approves());
  await person.ok("run");
  await person.git("rm", "-q", "oops.txt");
  await person.commit("Count", {}, "--amend");
  await refused(person.gitcollab("accept", "--yes"), 1, /is not on topic now/);
});

test("work that cannot be committed pauses the change with the cause, and resume commits it", async () => {
  const { person, ada } = await createTeam();
  ada.script("build", sets(1, { run: "git init -q nested" }));
  const { code, hold } = await outcome(person, "run", "Count");
  expect([code, hold.text]).toEqual([4, expect.stringContaining("nested/ is a git repository of its own")]);
  await ada.run("rm", ["-rf", "nested"]);
  expect(await outcome(person, "resume")).toMatchObject({ code: 0, spent: { turns: 2 } });
});

test("an agent that runs its own branch does not review it, whoever drives", async () => {
  const { ada } = await createTeam({ agents: { ada: {}, bob: {}, cy: {} } });
  await ada.commit("Count", app(1));
  expect(await outcome(ada, "run", "--driver", "bob")).toMatchObject({ code: 0, reviewers: ["cy"] });
});

test("a driver never works where there are uncommitted edits, not even those made during a review", async () => {
  const { person, ada, bob, open } = await createTeam();
  ada.script("build", sets(1), sets(2));
  bob.script("review", objects([blocker("Leak")], { gate: "go" }), approves());
  const running = outcome(person, "run", "Count");
  await bob.called();
  ada.write({ "mine.txt": "by hand\n" });
  open("go");
  const { code, commit } = await running;
  expect([code, await person.git("diff", "--name-only", "main", commit)]).toEqual([0, "app.js"]);
  expect(ada.calls().map(({ cwd }) => cwd === ada.path)).toEqual([true, false]);
  await person.ok("run", "Count again");
  expect(ada.calls()[2].cwd).not.toBe(ada.path);
  expect(await ada.git("status", "--porcelain")).toBe("?? mine.txt");
});

test("set-up runs before the first turn, and again only after a manifest has changed", async () => {
  const { person, ada, bob } = await createTeam({
    files: { "package.json": "{}\n", ".gitignore": "deps\n" },
    config: { setup: "mkdir -p deps && cat package.json >> deps/installs" },
  });
  const run = "cat deps/installs";
  ada.script("build", { run, write: { "package.json": '{"name":"new"}\n' } }, sets(2, { run }), sets(3, { run }));
  bob.script("review", objects([blocker("Leak")]), objects([], { earlier: "open" }), approves());
  await person.ok("run", "Count");
  expect(ada.calls().map(({ ran }) => ran)).toEqual(["{}\n", '{}\n{"name":"new"}\n', '{}\n{"name":"new"}\n']);
});

test("a red check goes back to the driver with no review, and no ruling waives it", async () => {
  const { person, ada, bob } = await createTeam({ config: { checks: { test: "! grep 1 app.js" } } });
  ada.script("build", sets(1), sets(2));
  const { hold } = await outcome(person, "run", "Count", "--max-rounds", "1");
  await refused(person.gitcollab("rule", hold.findings[0], "--for", "driver"), 1, /no ruling waives/);
  await person.ok("resume");
  expect(ada.calls()[1].prompt).toMatch(/Check test fails.*export const value = 1/s);
  expect(bob.calls().map(({ prompt }) => prompt.includes("The whole change\n"))).toEqual([true]);
});

test("what a commit hook refuses is put to the hook again, and never lands in history", async () => {
  const hook = "#!/bin/sh\nif git diff --cached | grep '^+.*FORBIDDEN'; then exit 1; fi\n";
  const { person, ada, bob } = await createTeam({ before: (shell) => shell.write({ ".git/hooks/pre-commit": hook }) });
  ada.script("build", { write: { "key.txt": "FORBIDDEN\n" } }, sets(1), sets(2, { run: "rm key.txt" }));
  expect(await outcome(person, "run", "Count")).toMatchObject({ code: 0, round: 3 });
  expect(ada.calls()[2].prompt).toMatch(/A commit hook refuses the commit\n.*FORBIDDEN/);
  expect(bob.calls()).toHaveLength(1);
  await person.ok("accept", "--yes");
  expect(await person.git("log", "-p")).not.toContain("FORBIDDEN");
});

test("a merge that a commit hook refuses is put to the hook again, and is still a merge", async () => {
  const hook = "#!/bin/sh\nif git diff --cached | grep '^+.*FORBIDDEN'; then exit 1; fi\n";
  const { person, ada } = await createTeam({ before: (shell) => shell.write({ ".git/hooks/pre-commit": hook }) });
  const leaks = sets(2, { run: "echo FORBIDDEN > key.txt" });
  ada.script("build", sets(1), leaks, sets(3), sets(4, { run: "rm key.txt" }));
  await person.ok("run", "Count");
  const moved = await person.commit("Count otherwise", { "app.js": "export const value = 9;\n" });
  expect((await person.gitcollab("accept", "--yes")).code).toBe(3);
  expect(await outcome(person, "resume")).toMatchObject({ code: 0, round: 4 });
  await person.ok("accept", "--yes");
  expect(await person.git("rev-parse", "HEAD^2")).toBe(moved);
  expect(await person.git("log", "-p", "-m")).not.toContain("FORBIDDEN");
});

test("what a commit hook refuses is not published by a sync", async () => {
  const hook = { ".git/hooks/pre-commit": "#!/bin/sh\nexit 1\n" };
  const { person, ada, world } = await createTeam({ before: (shell) => shell.write(hook) });
  await person.git("init", "--bare", "../remote.git");
  await person.git("remote", "add", "origin", "../remote.git");
  ada.script("build", sets(1));
  expect(await outcome(person, "run", "Count", "--max-rounds", "1")).toMatchObject({ code: 4 });
  expect(await person.ok("sync", "--yes")).toContain("a commit hook refused");
  expect(await world.at("remote.git").git("branch")).toBe("");
});

test.runIf(process.platform === "linux")(
  "a check that the driver wrote cannot write outside its checkout",
  async () => {
    const { person, ada, world } = await createTeam({
      world: { extraTools: ["bwrap"] },
      files: { "test.sh": "true\n" },
      config: { checks: { test: "sh test.sh" } },
    });
    const outside = [world.home, person.path, join(person.path, ".git/hooks"), ada.path].map((at) =>
      join(at, "escaped"),
    );
    ada.script("build", { write: { "test.sh": `touch ${outside.join(" ")}\ntouch inside && echo wrote inside\n` } });
    const { code, rounds } = await outcome(person, "run", "Count");
    expect([code, rounds[0].checks[0].output]).toEqual([0, expect.stringContaining("wrote inside")]);
    expect(outside.filter((path) => existsSync(path))).toEqual([]);
  },
);

test("notify tells the person of a stall and of an approval, as text, and not of what they did themselves", async () => {
  const team = await createTeam({ config: { notify: '{ printf "%s " "$GITCOLLAB_EXIT"; cat; } >> ../notices' } });
  const { person, ada, world } = team;
  const notices = (pattern) => eventually(() => expect(world.at(".").read("notices")).toMatch(pattern));
  const { id } = await stall(team);
  await notices(/^4 c-\w+ Count: stalled: [^\n]*\n$/);
  await person.ok("reject", id);
  ada.script("build", sets(3));
  await person.ok("run", "Count $(touch hacked)");
  await notices(/^4 [^\n]*\n0 c-\w+ Count \$\(touch hacked\): \w+ is approved[^\n]*\n$/);
  expect(await person.git("status", "--porcelain")).toBe("");
});
