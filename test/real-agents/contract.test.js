import { expect, test } from "vitest";
import { createRepository } from "../support/world.js";
import { agentWorld } from "./support/agent-world.js";

const starts = { claude: ["-p"], codex: ["exec"], gemini: ["--skip-trust", "-p"], kimi: ["-p"] };

test.each([
  ["claude", "CLAUDE.md"],
  ["claude", "AGENTS.md"],
  ["codex", "AGENTS.md"],
  ["kimi", "AGENTS.md"],
  ["gemini", "README.md"],
])("%s, started in the worktree of a project with a %s, is given the contract", async (cli, file) => {
  const world = await agentWorld({ clis: [cli] });
  world.model.script({ answer: "Hello." });
  const person = await createRepository(world, { files: { [file]: "Indent with tabs.\n" } });
  await person.ok("init", "--yes");
  const worktree = world.at(await person.ok("path", cli));
  await worktree.run(cli, [...starts[cli], "Hello"]);
  const sent = JSON.stringify(world.model.requests);
  expect(sent).toContain("gitcollab handoff -m");
  expect(sent.includes("Indent with tabs.")).toBe(file !== "README.md");
  expect(await worktree.git("status", "--short")).toBe("");
});
