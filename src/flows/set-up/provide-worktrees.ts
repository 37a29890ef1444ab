import { readBranch } from "../../git/refs.ts";
import { agentWorktreePath } from "../../git/repo.ts";
import type { Agent } from "../../model/config.ts";
import { prepareCheckout } from "../../workspace/prepare.ts";
import { ensureAgentWorktree, findWorktree } from "../../workspace/worktrees.ts";
import type { Context } from "../context.ts";
import { watchCommands } from "./watch-commands.ts";

export interface ProvidedWorktree {
  agent: string;
  path: string;
  branch?: string;
  isNew: boolean;
  /** Why its set-up failed. */
  problem?: string;
}

/** Gives each agent its worktree, ready to work in. There are none before the first commit. */
export async function provideWorktrees(context: Context, agents: Agent[]): Promise<ProvidedWorktree[]> {
  if (!(await readBranch(context.repo, context.config.base))) return [];
  const provided: ProvidedWorktree[] = [];
  for (const { name } of agents) {
    const isNew = !(await findWorktree(context, agentWorktreePath(context, name)));
    const worktree = await ensureAgentWorktree(context, name);
    const prepared = await prepareCheckout(context, worktree, watchCommands(context, `${name}'s worktree`));
    const problem = prepared.ok ? undefined : prepared.error;
    provided.push({ agent: name, path: worktree.path, branch: worktree.branch, isNew, problem });
  }
  return provided;
}
