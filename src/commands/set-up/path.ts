import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Context, requireAgent } from "../../flows/context.ts";
import { agentWorktreePath } from "../../git/repo.ts";
import type { Outcome } from "../definition.ts";

export async function printPath(context: Context, input: { agent: string }): Promise<Outcome> {
  const agent = requireAgent(context, input.agent);
  const path = agentWorktreePath(context, agent.name);
  // `cd "$(gitcollab path claude)"` must never lead nowhere.
  if (!existsSync(join(path, ".git"))) {
    await (await import("../../workspace/worktrees.ts")).ensureAgentWorktree(context, agent.name);
  }
  return { data: { agent: agent.name, path }, text: path };
}
