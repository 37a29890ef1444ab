import { join } from "node:path";
import { runTurn } from "../../src/agents/run-turn.ts";
import { createRepository } from "../support/world.js";

export function agentOf(program, more = {}) {
  const name = program.cli ?? "mine";
  return { name, role: "builder", program, args: [], launcher: [], sandbox: "workspace", withholdEnv: [], ...more };
}

/** A linked worktree, and `take`, which runs a turn in it and adds what was seen as `activity`. */
export async function checkoutFor(world, program, files = { "sum.js": "export const sum = 1;\n" }) {
  const main = await createRepository(world, { files });
  await main.git("worktree", "add", "-q", "-b", "work", "../project.collab/the work");
  const checkout = world.at("project.collab/the work");
  const commonDir = join(main.path, ".git");
  async function take({ agent, ...turn } = {}) {
    const activity = [];
    const result = await runTurn({
      agent: agentOf(program, agent),
      kind: turn.access === "write" ? "build" : "review",
      access: "read",
      cwd: checkout.path,
      commonDir,
      prompt: "Look at the sum.",
      env: world.env,
      timeoutMs: 120_000,
      signal: new AbortController().signal,
      onActivity: (seen) => activity.push(seen),
      ...turn,
    });
    return { ...result, activity };
  }
  return { main, checkout, commonDir, take };
}
