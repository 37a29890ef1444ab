import { type Context, requireAgent } from "../../flows/context.ts";
import { removeAgent } from "../../flows/set-up/remove-agent.ts";
import { lines } from "../../views/style.ts";
import type { Outcome } from "../definition.ts";

export async function remove(context: Context, input: { name: string }): Promise<Outcome> {
  const { name } = requireAgent(context, input.name);
  const { keptBranch } = await removeAgent(context, name);
  const kept = keptBranch && `kept the branch ${keptBranch}, which has commits that ${context.config.base} lacks`;
  return { data: { name, keptBranch }, text: lines(`removed ${name}`, kept) };
}
