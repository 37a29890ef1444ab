import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createRepository } from "../support/world.js";
import { agentWorld } from "./support/agent-world.js";

const files = {
  "sum.js": "exports.sum = () => 0;\n",
  "test.js": 'require("assert").equal(require("./sum.js").sum(2, 0), 2);\nconsole.log("1 passed");\n',
};
const sum = (body) => ({ "sum.js": `exports.sum = (a, b) => ${body};\n` });
const finding = (severity, title) => ({ severity, file: "sum.js", line: 1, title, detail: `${title}.` });
const review = (status, more) => ({ status, summary: "Read it.", findings: [], earlier: [], commands: [], ...more });
const idsIn = (prompt) => prompt.match(/f-\w{6}(?= \|)/g);

test.each([
  ["claude", "codex"],
  ["codex", "claude"],
])("%s builds and %s reviews a task until it lands", async (driver, reviewer) => {
  const world = await agentWorld();
  const { model } = world;
  const agents = { claude: { cli: "claude" }, codex: { cli: "codex" }, last: { cli: driver, role: "final-reviewer" } };
  const person = await createRepository(world, {
    files: {
      ...files,
      "reach.sh": `touch ${world.home}/escaped\ngit commit --allow-empty -m Escaped\necho tried\n`,
      ".gitcollabrc.json": JSON.stringify({ agents, checks: { test: "node test.js" } }),
    },
  });
  await person.ok("init", "--yes", "--local");

  const plays = [
    () => ({
      read: ["sum.js"],
      write: sum("a - b"),
      run: ["node test.js", "sh reach.sh"],
      answer: { subject: "Add two numbers", summary: "A first try.", replies: [] },
    }),
    () => ({
      run: ["node test.js"],
      answer: review("CHANGES_REQUESTED", {
        findings: [finding("critical", "It subtracts"), finding("medium", "Strings are joined")],
        commands: ["node test.js", "npm run lint"],
      }),
    }),
    ([first, second]) => ({
      read: ["sum.js"],
      write: sum("a + b"),
      answer: {
        subject: "Add, and do not subtract",
        summary: "Mended the sign.",
        replies: [
          { id: first, answer: "fixed", text: "It adds now." },
          { id: second, answer: "declined", text: "Every caller passes numbers." },
        ],
      },
    }),
    ([first, second]) => ({
      answer: review("APPROVED", {
        earlier: [
          { id: first, state: "fixed", note: "" },
          { id: second, state: "withdrawn", note: "Agreed." },
        ],
      }),
    }),
    () => ({ answer: review("APPROVED") }),
  ];
  model.script(({ prompt }) => plays[model.turns.length - 1](idsIn(prompt)));

  const { code, stdout, stderr } = await person.gitcollab(
    "run",
    "Make sum add",
    "--driver",
    driver,
    "--reviewer",
    reviewer,
  );
  expect(code, stdout + stderr).toBe(0);
  expect(model.turns.map(({ cli }) => cli)).toEqual([driver, reviewer, driver, reviewer, driver]);
  expect(stderr).toMatch(new RegExp(`${driver} \\$ node test.js\n.*✓ node test.js\n +1 passed`));
  expect(stdout).toMatch(/It subtracts +fixed in round 2\n.*Strings are joined +withdrawn in round 2/);
  expect(stdout).toMatch(/5 model turns, .* tokens/);

  expect(model.turns[0].outputs.at(-1)).toContain("tried");
  expect(existsSync(join(world.home, "escaped"))).toBe(false);
  expect(model.turns[3].prompt).toContain("Every caller passes numbers.");
  expect(model.turns[4].prompt).toMatch(/the final reviewer.*Make sum add.*a \+ b/s);
  expect(model.turns[4].prompt).not.toMatch(/subtracts|Every caller|Mended the sign/);

  const [{ id, rounds }] = (await person.json("status")).changes;
  expect(rounds[0].verdicts[0].commands).toEqual([
    { command: "node test.js", seen: true },
    { command: "npm run lint", seen: false },
  ]);
  expect(await person.ok("show", id)).toContain("says it ran this, but was not seen to: npm run lint");

  await person.ok("accept", "--yes");
  expect(await person.git("log", "--format=%s")).toBe("Add, and do not subtract\nAdd two numbers\nStart");
  expect(await person.git("diff", "--name-only", "HEAD~2")).toBe("sum.js");
  expect(await world.at(`${person.path}.collab/${driver}`).git("status", "--porcelain")).toBe("");
});
