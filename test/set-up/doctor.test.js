import { chmodSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { has, setHookSetting, setUp } from "./support.js";

test("doctor fires the hooks, and leaves no commit, marker or run of the user's hooks", async () => {
  const { person } = await setUp();
  person.write({ ".git/hooks/post-commit": "#!/bin/sh\n: >ran\n" });
  const state = () => Promise.all([person.git("count-objects"), person.git("reflog", "--all")]);
  const before = await state();
  const output = await person.ok("doctor");
  expect(output.match(/the hooks fire in .*/g)).toHaveLength(3);
  expect(output).toMatch(/warning +This machine has no sandbox/);
  expect([await state(), has(person, "ran"), has(person, ".git/collab-handoff")]).toEqual([before, false, false]);
});

test.each([
  ["/moved/node is gone", (person) => setHookSetting(person, "node", "/moved/node")],
  ["post-commit hook did not answer", (person) => chmodSync(join(person.path, ".git/collab/hooks/post-commit"), 0o644)],
  [
    "pre-commit hook is missing or was replaced",
    (person) => person.write({ ".git/collab/hooks/pre-commit": "#!/bin/sh\n" }),
  ],
  [
    "git looks for hooks in",
    (person) => person.write({ ".git/config": `${person.read(".git/config")}[core]\nhooksPath = x\n` }),
  ],
])("doctor reports that %s, and init mends it", async (problem, damage) => {
  const { person } = await setUp();
  await damage(person);
  const { code, stdout } = await person.gitcollab("doctor");
  expect(code).toBe(1);
  expect(stdout).toMatch(new RegExp(`${problem}[\\s\\S]*fix: run \`gitcollab init\``));
  await person.ok("init");
  await person.ok("doctor");
});

test("doctor names a worktree's own hooks path, a missing agent and a config that moved on", async () => {
  const { person, ann } = await setUp({ config: { agents: { ann: { cli: "codex" } } } });
  await person.git("config", "extensions.worktreeConfig", "true");
  await ann.git("config", "--worktree", "core.hooksPath", "/elsewhere");
  person.write({ ".gitcollabrc.json": "{}" });
  const { ok, diagnoses } = await person.json("doctor");
  const fixes = diagnoses.map(({ fix }) => fix).join("\n");
  expect(ok).toBe(false);
  for (const fix of ["git config --worktree --unset core.hooksPath", "npm install -g @openai/codex", "config trust"]) {
    expect(fixes).toContain(fix);
  }
});
