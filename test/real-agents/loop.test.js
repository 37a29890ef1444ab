import { realpathSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { eventually, TRAILER } from "../support/team.js";
import { projectRoot } from "../support/world.js";
import { agentWorld } from "./support/agent-world.js";

const file = "src/model/text.ts";
const check = "node node_modules/vitest/vitest.mjs run --configLoader runner --no-cache test/model/trailer.test.js";
const lastLine = (at) => `\nexport function lastLine(text: string) {\n  return text.split("\\n").at(${at});\n}\n`;

test.each([
  ["codex", "claude"],
  ["claude", "codex"],
])("in a clone of this project, %s reviews a handoff from %s's worktree", async (reviewer, author) => {
  const world = await agentWorld();
  await world.at(".").git("clone", "-q", "--no-checkout", projectRoot, "project");
  const person = world.at("project");
  await person.git("checkout", "-qB", "main");
  // The packages are this checkout's, so that the test needs no registry.
  const agents = { claude: { cli: "claude" }, codex: { cli: "codex" } };
  const packages = realpathSync(join(projectRoot, "node_modules"));
  person.write({
    ".gitcollabrc.json": JSON.stringify({
      agents,
      setup: `ln -sfn "${packages}" node_modules`,
      checks: { test: check },
      sandbox: { read: [packages] },
    }),
  });
  await person.ok("init", "--yes", "--local");
  const worktree = world.at(await person.ok("path", author));
  const original = worktree.read(file);
  const line = original.split("\n").length + 2;

  // The verdict follows from what the CLI has read in the checkout.
  world.model.script(({ prompt }) => ({
    read: [file],
    answer([source]) {
      const isWrong = source.includes(".at(1)");
      const finding = {
        severity: "high",
        file,
        line,
        title: "It gives the second line",
        detail: "Count from the end.",
      };
      return {
        status: isWrong ? "CHANGES_REQUESTED" : "APPROVED",
        summary: isWrong ? "One fault." : "It gives the last line.",
        findings: isWrong ? [finding] : [],
        earlier: (prompt.match(/(?<=^- )f-\w+/gm) ?? []).map((id) => ({ id, state: "fixed", note: "" })),
        commands: [],
      };
    },
  }));

  await worktree.commit(`Add lastLine\n\n${TRAILER}`, { [file]: original + lastLine(1) });
  await eventually(() => expect(world.model.turns).toHaveLength(1));
  const first = await worktree.gitcollab("wait");
  expect(first).toMatchObject({
    code: 3,
    stdout: expect.stringContaining(`${file}:${line}  It gives the second line`),
  });
  worktree.write({ [file]: original + lastLine(-1) });
  await worktree.ok("handoff", "-m", "Count from the end", "--wait");

  expect(world.model.turns.map(({ cli }) => cli)).toEqual([reviewer, reviewer]);
  const log = await person.git("log", "--notes=collab", `main..collab/${author}`);
  expect(log).toMatch(
    new RegExp(`APPROVED from ${reviewer}, round 2.*CHANGES_REQUESTED from ${reviewer}, round 1`, "s"),
  );
  expect(log).toContain(`Check: test (${check}) exited 0`);
  expect(await person.ok("show")).toMatch(new RegExp(`${reviewer} (reads |\\$ cat ')${file}`));
  const { rounds } = await person.json("show");
  expect(rounds[1].checks[0].output).toMatch(/Tests +\d+ passed/);
  expect(rounds[1].verdicts[0].usage.inputTokens).toBeGreaterThan(0);
  await eventually(() => expect(world.processes()).toEqual([]));
});
