import { isAncestor } from "../../git/history.ts";
import { readBranch } from "../../git/refs.ts";
import { findUnsavedWork } from "../../git/unsaved-work.ts";
import type { Worktree } from "../../git/worktree-list.ts";
import { agentBranch } from "../../model/config.ts";
import { CollabError, messageOf } from "../../system/errors.ts";
import { deliverContract } from "../../workspace/contract/files.ts";
import { moveWorktree } from "../../workspace/move.ts";
import { prepareCheckout } from "../../workspace/prepare.ts";
import { ensureAgentWorktree } from "../../workspace/worktrees.ts";
import type { Context } from "../context.ts";
import { look } from "../dispatch.ts";
import { changesIn, isDriven } from "../handoff/whereabouts.ts";
import { watchCommands } from "../set-up/watch-commands.ts";

/** The agent's worktree, ready to work in, and level with the base where that can lose nothing. */
export async function enterWorktree(context: Context, agent: string): Promise<Worktree> {
  const worktree = await ensureAgentWorktree(context, agent);
  const changes = changesIn(await look(context), worktree);
  const driven = changes.find((change) => isDriven(context.repo, change));
  if (driven) {
    throw new CollabError(`a run is driving ${driven.id} in ${agent}'s worktree`, {
      hint: `wait for it with \`gitcollab show ${driven.id} --follow\`, or end it with \`gitcollab stop\``,
    });
  }
  await catchUp(context, worktree, agent, changes[0]?.id);
  const prepared = await prepareCheckout(context, worktree, watchCommands(context, `${agent}'s worktree`));
  if (!prepared.ok) context.progress(`warning: ${prepared.error}`);
  return worktree;
}

async function catchUp(context: Context, worktree: Worktree, agent: string, openChange?: string): Promise<void> {
  const { repo, config } = context;
  const { head, branch } = worktree;
  const tip = await readBranch(repo, config.base);
  if (!head || !tip || (await isAncestor(repo, tip, head))) return;
  const reasonToStay = async () => {
    if (openChange) return `${openChange} is open there`;
    if (branch !== agentBranch(agent)) return `it is not on ${agentBranch(agent)}`;
    if (!(await isAncestor(repo, head, tip))) return "it has commits of its own";
    const unsaved = await findUnsavedWork(repo, worktree);
    return unsaved && `it has ${unsaved}`;
  };
  const obstacle = (await reasonToStay()) ?? (await moveWorktree(repo, worktree, tip).catch(messageOf));
  if (obstacle) return context.progress(`note: ${agent}'s worktree stays behind ${config.base}: ${obstacle}`);
  await deliverContract(context, worktree);
  context.progress(`brought ${agent}'s worktree up to date with ${config.base}`);
}
