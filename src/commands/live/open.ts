import { type Context, requireAgent } from "../../flows/context.ts";
import { openAgent } from "../../flows/live/open.ts";
import { Exit } from "../../system/errors.ts";
import type { Outcome } from "../definition.ts";

export async function open(context: Context, input: { agent: string; args?: string[] }): Promise<Outcome> {
  const agent = requireAgent(context, input.agent);
  const { path, exitCode } = await openAgent(context, agent, input.args ?? []);
  const data = { agent: agent.name, path, exitCode };
  return exitCode === 0
    ? { data, text: "" }
    : { data, text: `${agent.name} exited with ${exitCode}`, exit: Exit.failed };
}
