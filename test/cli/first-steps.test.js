import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { configured, setUp, twoAgents } from "../set-up/support.js";
import { freshWorld } from "../support/fresh-world.js";
import { createRepository } from "../support/world.js";

test("a check that lacks an ignored .env fails at init, and the note's advice mends it", async () => {
  const { person } = await configured({
    config: { ...twoAgents, checks: { test: "test -f .env" } },
    files: { ".gitignore": ".env*\n" },
  });
  person.write({ ".env": "PORT=1\n", ".env.venv/bin/python": "" });
  const failed = await person.ok("init", "--yes");
  expect(failed).toMatch(/failed +the check test[\s\S]*git ignores \.env, so[\s\S]*\.worktreeinclude/);
  expect(existsSync(/see (.*checks\.md)/.exec(failed)[1])).toBe(true);

  person.write({ ".worktreeinclude": ".env\n" });
  const passed = await person.ok("init");
  expect(passed).toMatch(/passed +the check test/);
  expect(passed).not.toContain("git ignores");
});

test("each hint on the way to a first agent can be followed", async () => {
  const world = freshWorld();
  const person = await createRepository(world);
  expect((await person.gitcollab("run", "Retry")).stderr).toContain("hint: run `gitcollab init`");
  expect(await person.ok("log")).toContain("`gitcollab sync --pull`");
  await person.ok("init", "--yes");
  expect(await person.ok("status")).toContain("next: gitcollab agent add");

  world.at(world.bin).write({ codex: "#!/bin/sh\n" });
  expect(await person.ok("init")).toContain("gitcollab agent add codex --cli codex");
  await person.ok("agent", "add", "mine", "--", "true");
  expect(await person.ok("status")).toContain('next: gitcollab run "<task>"');
});

test("a refused value does not blame the file, and broken JSON is shown once", async () => {
  const { person } = await setUp();
  const { stderr } = await person.gitcollab("config", "set", "maxRounds", "three");
  expect(stderr).toContain("error: nothing was changed: maxRounds must be");
  expect(existsSync(/hint: (.*) describes/.exec(stderr)[1])).toBe(true);

  person.write({ ".gitcollabrc.json": '{"maxRounds":2,}\n' });
  expect((await person.gitcollab("status")).stderr).toContain("when you run `gitcollab config trust`");
  // Node 20 gives an excerpt, and later releases a line and a column.
  expect((await person.gitcollab("config", "trust")).stderr.match(/^> 1 \||line 1 column 16/gm)).toHaveLength(1);
});

test("a note is confirmed, and log takes a count as git does", async () => {
  const { person } = await setUp();
  await person.ok("task", "add", "Move the handlers");
  expect(await person.ok("task", "note", "Twelve are done")).toContain("The note is on record.");
  await person.ok("say", "Good morning");
  expect(await person.json("log", "-1")).toMatchObject([{ text: "Good morning" }]);
});

test("a wait for the person's verdict says so before it blocks", async () => {
  const { ann } = await setUp({ config: { agents: { ann: { command: ["true"] } } } });
  ann.write({ "a.txt": "a\n" });
  const { code, stderr } = await ann.gitcollab("handoff", "-m", "Add a", "--wait", "--timeout", "0");
  expect([code, stderr]).toEqual([5, expect.stringContaining("waits for the person's `gitcollab verdict`")]);
  expect(await ann.ok("verdict", "approve", "--as-person")).toContain("APPROVED from person");
});
