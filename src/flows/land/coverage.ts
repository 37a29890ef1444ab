import { isAncestor } from "../../git/history.ts";
import type { Repo } from "../../git/repo.ts";
import { type Change, lastRound } from "../../model/change/change.ts";
import { phaseOf } from "../../model/change/phase.ts";
import { short } from "../../model/ids.ts";
import { findChange } from "../../model/state.ts";
import { headlineOf } from "../../views/standing.ts";
import { tipOf } from "../handoff/whereabouts.ts";
import type { Survey } from "../survey.ts";

export interface Coverage {
  /** The change and the open ones below it that land with it, top first. */
  chain: Change[];
  /** A handoff below it that the target holds as a squashed copy. */
  squashedBase?: string;
  /** Why not all that would land is approved. */
  gaps: string[];
}

/** Walks down from a change to its target, and asks of each step whether an approval covers it. */
export async function findCoverage(repo: Repo, { state }: Survey, top: Change, targetTip: string): Promise<Coverage> {
  const coverage: Coverage = { chain: [], gaps: [] };
  const reviewed = top.since && top.rounds[0]?.commit;
  // Landing would bring back the commits that the person has amended or dropped since.
  if (reviewed && !(await isAncestor(repo, reviewed, targetTip)))
    coverage.gaps.push(`${top.id} began from ${short(reviewed)}, which is not on ${top.target} now`);
  for (let change: Change | undefined = top; change; ) {
    const round = lastRound(change);
    coverage.chain.push(change);
    if (phaseOf(change) !== "approved") coverage.gaps.push(`${change.id} is not approved (${headlineOf(change)})`);
    if (!round || (await isAncestor(repo, round.base, targetTip))) break;
    if (state.settled.some(({ squashed, target }) => squashed === round.base && target === top.target)) {
      coverage.squashedBase = round.base;
      break;
    }
    const lower = findChange(state, round.stackedOn);
    const settled = state.settled.find(({ id }) => id === round.stackedOn);
    const isIntact: boolean =
      lower?.target === top.target && lastRound(lower)?.commit === round.base && !coverage.chain.includes(lower);
    if (!isIntact) {
      const what = settled
        ? `${settled.id}, which is ${settled.outcome}`
        : `${short(round.base)}, which is neither on ${top.target} nor approved`;
      coverage.gaps.push(`${change.id} stands on ${what}`);
    }
    change = isIntact ? lower : undefined;
  }
  return coverage;
}

/** Where the author's branch is now, if it is neither at the approved commit nor at a handoff stacked on it. */
export async function findStaleTip(
  repo: Repo,
  { state, worktrees, clone }: Survey,
  change: Change,
): Promise<string | undefined> {
  const tip = change.clone === clone ? await tipOf(repo, change, worktrees) : undefined;
  const commit = lastRound(change)?.commit ?? "";
  if (!tip || tip === commit) return undefined;
  const isBuiltOn = state.changes.some((upper) => lastRound(upper)?.base === commit && upper.branch === change.branch);
  return isBuiltOn && (await isAncestor(repo, commit, tip)) ? undefined : tip;
}
