import { readBranch } from "../../git/refs.ts";
import { findUnsavedWork } from "../../git/unsaved-work.ts";
import { type Change, lastRound } from "../../model/change/change.ts";
import { findChange } from "../../model/state.ts";
import { saveRescueRef } from "../../store/keep.ts";
import type { Context } from "../context.ts";
import { decideAndDispatch } from "../dispatch.ts";
import { tipOf, worktreeOf } from "../handoff/whereabouts.ts";
import type { Survey } from "../survey.ts";
import { mendInterruptedMoves } from "./mend.ts";
import { releaseBranch } from "./release-branch.ts";

/** Closes a change for good. Its commits are saved under a rescue ref before its author's branch lets go of them. */
export async function reject(
  context: Context,
  found: Survey,
  change: Change,
  reason: string | undefined,
): Promise<{ rescue?: string; note?: string }> {
  const { repo } = context;
  await mendInterruptedMoves(context, found.worktrees);
  const round = lastRound(change);
  const isOurs = change.clone === found.clone;
  const tip = isOurs ? await tipOf(repo, change, found.worktrees) : undefined;
  const saved = isOurs ? round?.commit : undefined;
  const rescue = saved && (await saveRescueRef(repo, change.id, saved));
  await decideAndDispatch(context, (tx) => tx.add({ type: "rejected", change: change.id, reason, rescue }));
  const worktree = worktreeOf(change, found.worktrees);
  // Until a change has a handoff or a driver, what is on its author's branch is other work.
  const last = saved ?? change.drive?.start;
  if (!worktree || !tip || !last) return { rescue };
  const unsaved = tip === last ? await findUnsavedWork(repo, worktree) : "later commits";
  if (unsaved) return { rescue, note: `${change.branch ?? worktree.path} stays as it is, since it has ${unsaved}` };
  const lower = findChange(found.state, round?.stackedOn);
  const to = lower && lower.branch === change.branch ? round?.base : await readBranch(repo, change.target);
  return { rescue, note: to && (await releaseBranch(context, change, { from: tip, to })) };
}
