import { statSync } from "node:fs";
import { join } from "node:path";
import { editedPaths } from "../../git/changed-paths.ts";
import { agentWorktreePath } from "../../git/repo.ts";
import { placeOf, type Worktree } from "../../git/worktree-list.ts";
import { phaseOf } from "../../model/change/phase.ts";
import { SYSTEM } from "../../model/config.ts";
import { lapseOf, renewalOf, type Signs, TERM_MS } from "../../model/lease.ts";
import { type Claim, claimOf, obstacleTo, type Task } from "../../model/task.ts";
import { readActivity } from "../../store/activity.ts";
import { isHolderAlive } from "../../store/liveness.ts";
import { CollabError } from "../../system/errors.ts";
import { settleGuard } from "../../workspace/guard.ts";
import type { Context } from "../context.ts";
import { type Transaction, transact } from "../transact.ts";

export function addClaim(context: Context, tx: Transaction, task: Task, by: string, holder: string | undefined): Claim {
  const obstacle = obstacleTo(tx.state, task, by, tx.clone);
  if (obstacle)
    throw new CollabError(`${task.id} cannot be claimed: ${obstacle}`, {
      hint: "`gitcollab task list` shows what is ready",
    });
  return tx.add({
    type: "claimed",
    by,
    task: task.id,
    holder,
    until: new Date(context.now().getTime() + TERM_MS).toISOString(),
  });
}

/** Ends the leases of a session that is ending. */
export async function releaseClaims(context: Context, holder: string): Promise<void> {
  const state = await transact(context, (tx) => {
    for (const task of tx.state.tasks) {
      const claim = claimOf(task);
      if (claim?.holder === holder)
        tx.add({ type: "released", by: SYSTEM, task: task.id, claim: claim.id, text: "its session ended" });
    }
    return tx.state;
  });
  settleGuard(context.repo, state);
}

/** Releases the leases that have lapsed, and renews the term of those that activity keeps alive. */
export async function noticeLeases(context: Context, tx: Transaction, worktrees: Worktree[]): Promise<void> {
  const now = context.now().getTime();
  for (const task of tx.state.tasks) {
    const claim = claimOf(task);
    if (!claim) continue;
    const signs = claim.clone === tx.clone ? readSigns(context, tx, task, claim) : undefined;
    // Edits cost a git process to find, so they are looked for only when nothing else speaks for the agent.
    if (signs && lapseOf(claim, signs, now))
      signs.activeAt = Math.max(signs.activeAt, await lastEditOf(context, claim.by, worktrees));
    const text = lapseOf(claim, signs, now);
    const until = signs && renewalOf(claim, signs, now);
    if (text) tx.add({ type: "released", by: SYSTEM, task: task.id, claim: claim.id, text });
    else if (until) tx.add({ type: "renewed", by: SYSTEM, task: task.id, claim: claim.id, until });
  }
}

function readSigns({ repo, config, now }: Context, { state, clone }: Transaction, task: Task, claim: Claim): Signs {
  const activity = readActivity(repo, claim.by);
  const changes = state.changes.filter(
    (change) =>
      change.clone === clone &&
      change.writers.includes(claim.by) &&
      (change.forTask ?? task.id) === task.id &&
      change.updatedAt >= claim.at,
  );
  const isInTool = activity?.isToolRunning === true && now().getTime() - activity.at < config.turnTimeoutMs;
  const waitsOnOthers = changes.some(
    (change) => !["changes-requested", "withdrawn", "superseded"].includes(phaseOf(change)),
  );
  return {
    isSessionAlive: claim.holder !== undefined && isHolderAlive(repo, claim.holder),
    isWaiting: isInTool || waitsOnOthers || task.blockers.length > 0,
    activeAt: Math.max(activity?.at ?? 0, ...changes.map(({ updatedAt }) => Date.parse(updatedAt))),
  };
}

async function lastEditOf(context: Context, agent: string, worktrees: Worktree[]): Promise<number> {
  const worktree = worktrees.find(({ path }) => path === agentWorktreePath(context, agent));
  if (!worktree) return 0;
  const edited = (await editedPaths(placeOf(context.repo, worktree)))
    .slice(0, 1000)
    .map((path) => join(worktree.path, path));
  const timeOf = (path: string) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return Math.max(...[join(worktree.gitDir, "COMMIT_EDITMSG"), ...edited].map(timeOf));
}
