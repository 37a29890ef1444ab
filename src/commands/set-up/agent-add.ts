import { isInstalled, notInstalled } from "../../agents/installed.ts";
import { type Context, requireAgent } from "../../flows/context.ts";
import { changeConfig } from "../../flows/set-up/change-config.ts";
import { agentWorktreePath } from "../../git/repo.ts";
import { type CliName, cliNames, findAgent, type Role } from "../../model/config.ts";
import { CollabError, usageError } from "../../system/errors.ts";
import { programText } from "../../views/set-up/config.ts";
import type { Outcome } from "../definition.ts";

interface NewAgent {
  name: string;
  command?: string[];
  cli?: CliName;
  acp?: boolean;
  role?: Role;
  model?: string;
}

export async function addAgent(
  context: Context,
  { name, command, acp, role, model, ...given }: NewAgent,
): Promise<Outcome> {
  const taken = findAgent(context.config, name);
  if (taken) {
    throw new CollabError(`there is already an agent named ${taken.name}`, {
      hint: `change it with \`gitcollab config set agents.${taken.name}.<key> <value>\`; \`gitcollab init\` mends its worktree`,
    });
  }
  const cli = given.cli ?? (command ? undefined : cliNames.find((known) => known === name.toLowerCase()));
  if (Boolean(cli) === Boolean(command) || (acp && !command)) {
    throw usageError(
      "an agent needs either --cli or a command, and not both",
      `\`gitcollab agent add ${name} --cli codex\`, or \`gitcollab agent add ${name} -- <program> <arguments>\``,
    );
  }
  const settings = Object.entries({ cli, [acp ? "acp" : "command"]: command, role, model });
  const value = Object.fromEntries(settings.filter(([, setting]) => setting !== undefined));
  const after = await changeConfig(context, [{ key: ["agents", name], value }]);
  const agent = requireAgent(after, name);
  if (!isInstalled(agent, after.env)) {
    const { text, fix } = notInstalled(agent);
    context.progress(`warning: ${text}; ${fix}`);
  }
  const path = agentWorktreePath(after, name);
  return {
    data: { id: name, ...agent, path },
    text: `added ${name}: ${agent.role}, ${programText(agent)}\nits worktree is ${path}`,
  };
}
