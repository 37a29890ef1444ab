import { type Ahead, findMergeBase, isAncestor, readCommit } from "../../git/history.ts";
import type { Repo } from "../../git/repo.ts";
import { type Change, lastRound } from "../../model/change/change.ts";
import { phaseOf } from "../../model/change/phase.ts";
import { short } from "../../model/ids.ts";
import { findChange, type State } from "../../model/state.ts";
import { unrelatedError } from "./ahead.ts";

export interface Base {
  commit: string;
  tree: string;
  stackedOn?: Change;
}

interface Line {
  commit: string;
  target: string;
  targetTip: string;
  ahead: Ahead;
  footing?: Change["footing"];
}

/** The merge-base with the target, or the newest approved or landed handoff on the way to it. */
export async function findBase(repo: Repo, state: State, line: Line): Promise<Base> {
  const { commit, target, targetTip, ahead, footing } = line;
  const fork = ahead.fork?.commit ?? (await findMergeBase(repo, commit, targetTip));
  if (!fork) throw unrelatedError(short(commit), target);
  const footings = state.changes.filter((change) => change.target === target && isFooting(state, change));
  for (const { commit: below, tree } of ahead.commits.slice(1)) {
    const isGiven = below === footing?.commit;
    const stackedOn =
      footings.find((change) => lastRound(change)?.commit === below) ??
      (isGiven ? findChange(state, footing.change) : undefined);
    const hasLanded = state.settled.some((settled) => settled.squashed === below && settled.target === target);
    if ((stackedOn || hasLanded || isGiven) && (await isAncestor(repo, fork, below)))
      return { commit: below, tree, stackedOn };
  }
  return { commit: fork, tree: (ahead.fork ?? (await readCommit(repo, fork))).tree };
}

/** Approved, or rebased with its approval and waiting only for the checks; and so is all that it stands on. */
function isFooting(state: State, change: Change): boolean {
  const phase = phaseOf(change);
  const round = lastRound(change);
  const wasApproved = round?.carries && round.verdicts.every(({ status }) => status !== "CHANGES_REQUESTED");
  const isApproved = phase === "approved" || (phase === "in-review" && Boolean(wasApproved));
  const lower = findChange(state, round?.stackedOn);
  const isOnRejected = state.settled.some(({ id, outcome }) => id === round?.stackedOn && outcome === "rejected");
  return isApproved && !isOnRejected && (!lower || isFooting(state, lower));
}
