import { checkoutFor } from "../../agents/take-turn.js";
import { agentWorld } from "./agent-world.js";

/** A world with one CLI, and a linked worktree in which it takes turns. */
export async function worldOf(cli, { files, program = { kind: "cli", cli }, ...options } = {}) {
  const world = await agentWorld({ clis: [cli], ...options });
  return { ...world, ...(await checkoutFor(world, program, files?.(world))) };
}
