import type { Context } from "../../flows/context.ts";
import { agentWorktreePath } from "../../git/repo.ts";
import { programText } from "../../views/set-up/config.ts";
import { bold, dim, table } from "../../views/style.ts";
import type { Outcome } from "../definition.ts";

export async function listAgents(context: Context): Promise<Outcome> {
  const agents = context.config.agents.map((agent) => ({ ...agent, path: agentWorktreePath(context, agent.name) }));
  const rows = agents.map((agent) => [bold(agent.name), agent.role, programText(agent), dim(agent.path)]);
  return {
    data: agents,
    text: table(rows) || "There are no agents. Add one with `gitcollab agent add <name> --cli <cli>`.",
  };
}
