import { isAncestor } from "../../git/history.ts";
import { type Drift, driftOf } from "../../model/adrift.ts";
import { type Change, lastRound, type Round } from "../../model/change/change.ts";
import { phaseOf } from "../../model/change/phase.ts";
import { findChange } from "../../model/state.ts";
import type { Context } from "../context.ts";
import type { Survey } from "../survey.ts";

/** For an approved slice or helper's change of this clone: what has become of the commit that it stands on. */
export async function findDrift(
  { repo }: Context,
  { state, clone }: Survey,
  change: Change,
): Promise<Drift | undefined> {
  const { forPlan, forTask, footing, target } = change;
  if (!(forPlan || forTask) || change.clone !== clone || phaseOf(change) !== "approved") return undefined;
  const drift = driftOf(state, change);
  const { base, stackedOn } = lastRound(change) as Round;
  if (drift || base !== footing?.commit) return drift;
  if (lastRound(findChange(state, stackedOn) ?? change)?.commit === base) return undefined;
  // A lead may give a task from a commit that it hands off only later.
  const holds = async (commit: string | undefined) => commit !== undefined && (await isAncestor(repo, base, commit));
  for (const each of state.changes) {
    const round = each !== change && each.clone === clone && each.target === target ? lastRound(each) : undefined;
    if (round && (await holds(round.commit)) && !(await holds(round.base)))
      return { lower: each.id, is: "revised", to: each };
  }
  for (const { id, squashed, ...each } of state.settled.filter(({ at }) => at >= change.openedAt))
    if (each.clone === clone && each.target === target && squashed !== base && (await holds(squashed)))
      return { lower: id, is: "landed" };
  return undefined;
}
