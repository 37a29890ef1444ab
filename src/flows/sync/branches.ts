import { isAncestor } from "../../git/history.ts";
import { readRefsUnder } from "../../git/ref-list.ts";
import type { RefUpdate, Remote } from "../../git/remote.ts";
import { listWorktrees, type Worktree } from "../../git/worktree-list.ts";
import { type Change, commitsOf, lastRound } from "../../model/change/change.ts";
import { findChange, type State } from "../../model/state.ts";
import { cloneIdOf } from "../../store/clone.ts";
import { BRANCH_FOLDER, remoteRefs } from "../../store/shared.ts";
import { searchJournal } from "../../store/stories.ts";
import type { Context } from "../context.ts";
import { tipOf } from "../handoff/whereabouts.ts";
import { findHistoryLeak } from "../land/history-leak.ts";

export interface BranchPlan {
  updates: RefUpdate[];
  /** Why a branch stays as it is. */
  notes: string[];
}

/**
 * Each open change of this clone has the branch `collab/<clone>/<change>` on the remote, at its last handoff. Such a
 * branch is replaced or deleted only while it is at one of that change's handoffs.
 */
export async function planBranches(context: Context, remote: Remote, state: State): Promise<BranchPlan> {
  const { repo } = context;
  const clone = cloneIdOf(repo);
  const own = state.changes.filter((change) => change.clone === clone);
  const [published, worktrees] = await Promise.all([
    readRefsUnder(repo, `${remoteRefs(remote.name).branches}${clone}/`),
    own.length > 0 ? listWorktrees(repo) : [],
  ]);
  const plan: BranchPlan = { updates: [], notes: [] };
  for (const id of new Set([...own.map((change) => change.id), ...published.keys()])) {
    const change = findChange(state, id);
    const round = change && lastRound(change);
    const [ref, now] = [`${BRANCH_FOLDER}${clone}/${id}`, published.get(id)];
    if (change && (change.clone !== clone || !round || round.ended || round.commit === now)) continue;
    const isOurs = !now || (await wasHandedOff(context, state, id, now));
    const obstacle = change && (isOurs ? await obstacleTo(context, change, worktrees) : "someone else has moved it");
    if (obstacle) plan.notes.push(`the branch of ${id} was not sent: ${obstacle}`);
    else if (isOurs) plan.updates.push({ ref, to: round?.commit, expected: now ?? "" });
  }
  return plan;
}

async function obstacleTo({ repo }: Context, change: Change, worktrees: Worktree[]): Promise<string | undefined> {
  const { base = "", commit = "" } = lastRound(change) ?? {};
  const tip = await tipOf(repo, change, worktrees);
  const isKept = tip
    ? await isAncestor(repo, commit, tip)
    : (await readRefsUnder(repo, "refs/heads/", commit)).size > 0;
  if (!isKept) return "its last handoff was amended away, or is on no branch";
  return findHistoryLeak(repo, base, commit);
}

async function wasHandedOff({ repo }: Context, state: State, id: string, commit: string): Promise<boolean> {
  const change = findChange(state, id);
  const commits = change ? commitsOf(change) : state.settled.find((settled) => settled.id === id)?.commits;
  if (commits) return commits.includes(commit);
  const entries = await searchJournal(repo, [`"commit":"${commit}"`]);
  return entries.some((entry) => (entry.type === "handoff" || entry.type === "moved") && entry.change === id);
}
