import { isAncestor, readCommit } from "../../git/history.ts";
import { commitTree, mergeTrees } from "../../git/merge.ts";
import { localPath } from "../../git/repo.ts";
import { findUnsavedWork } from "../../git/unsaved-work.ts";
import type { Worktree } from "../../git/worktree-list.ts";
import type { Drift } from "../../model/adrift.ts";
import { type Change, lastRound, type Round, writerOf } from "../../model/change/change.ts";
import { phaseOf } from "../../model/change/phase.ts";
import { findChange } from "../../model/state.ts";
import { plainHandoff } from "../../model/trailer.ts";
import { CollabError } from "../../system/errors.ts";
import { withLock } from "../../system/lock.ts";
import { moveWorktree } from "../../workspace/move.ts";
import type { Context } from "../context.ts";
import { decideAndDispatch, dispatch } from "../dispatch.ts";
import { addRound } from "../handoff/add-round.ts";
import { requireTarget } from "../handoff/ahead.ts";
import { isBelowAnother, worktreeOf } from "../handoff/whereabouts.ts";
import type { Survey } from "../survey.ts";
import { findDrift } from "./drift.ts";

/** With `obstacle`, the change cannot follow the one below it, and must be built again. */
type Restacked = { isMoved: boolean; obstacle?: string };

/**
 * Replays an approved slice or helper's change on the last approved round of the change below it, since nobody is there
 * to rebase it. As after any rebase, its approval holds only if the patch is the same and the checks pass again.
 */
export async function restack(context: Context, found: Survey, change: Change): Promise<Restacked> {
  if (!(await findDrift(context, found, change))) return { isMoved: false };
  // Two at once would leave the branch at one's commit, and the journal at the other's.
  return withLock(localPath(context.repo, "locks", "restack"), async () => {
    const fresh = await dispatch(context);
    const now = findChange(fresh.state, change.id);
    const drift = now && (await findDrift(context, fresh, now));
    return drift ? replay(context, fresh, now, drift) : { isMoved: true };
  });
}

async function replay(context: Context, found: Survey, change: Change, drift: Drift): Promise<Restacked> {
  const { repo } = context;
  if (drift.is === "rejected") return { isMoved: false, obstacle: `it stands on ${drift.lower}, which was rejected` };
  const lower = drift.is === "revised" ? drift.to : undefined;
  if (lower && phaseOf(lower) !== "approved") return { isMoved: false };
  const round = lastRound(change) as Round;
  const ground = lower ? (lastRound(lower) as Round).commit : await requireTarget(repo, change.target);
  if (!lower && (await isAncestor(repo, round.base, ground))) return { isMoved: false };

  const merged = await mergeTrees(repo, ground, round.commit, round.base);
  if ("conflicts" in merged) {
    const files = merged.conflicts.slice(0, 5).join(", ");
    return { isMoved: false, obstacle: `it conflicts with the last round of ${drift.lower}, in ${files}` };
  }
  if (merged.tree === (await readCommit(repo, ground)).tree)
    return { isMoved: false, obstacle: `the last round of ${drift.lower} holds all of it already` };
  const worktree = worktreeOf(change, found.worktrees);
  if (!worktree) return { isMoved: false, obstacle: `${drift.lower} has changed under it, and its worktree is gone` };
  const { message: text } = await readCommit(repo, round.commit);
  const commit = await readCommit(repo, await commitTree(repo, merged.tree, [ground], text));
  if (!isBelowAnother(found.state, change)) await followStack(context, worktree, round, commit);
  await decideAndDispatch(context, async (tx) => {
    const now = findChange(tx.state, change.id);
    if (!now || lastRound(now)?.commit !== round.commit) return;
    const message = plainHandoff(round);
    await addRound(
      context,
      tx,
      { worktree, author: writerOf(now), commit, message, how: "rebase" },
      { change: now, target: now.target, base: ground, stackedOn: findChange(tx.state, lower?.id), ahead: [] },
    );
  });
  context.progress(`${change.id} now stands on the last round of ${drift.lower}`);
  return { isMoved: true };
}

async function followStack(
  { repo }: Context,
  worktree: Worktree,
  round: Round,
  to: { commit: string; tree: string },
): Promise<void> {
  const { head = "", branch = "", path } = worktree;
  // The second case is a move that was killed before it was recorded.
  const isInPlace = head === round.commit || (await readCommit(repo, head)).tree === to.tree;
  const unsaved = isInPlace ? await findUnsavedWork(repo, worktree) : "later commits";
  const obstacle = unsaved ? `it has ${unsaved}` : await moveWorktree(repo, worktree, to.commit, branch);
  if (obstacle)
    throw new CollabError(`${path} cannot be moved onto the change below it: ${obstacle}`, {
      hint: "save that work on another branch, and try again",
    });
}
