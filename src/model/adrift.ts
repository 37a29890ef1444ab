import { type Change, commitsOf, lastRound } from "./change/change.ts";
import { findChange, type State } from "./state.ts";

/** What has become of the handoff that a change stands on, where that is no longer the last word of its own change. */
export type Drift = { lower: string } & ({ is: "revised"; to: Change } | { is: "landed" | "rejected" });

export function driftOf(state: State, change: Change): Drift | undefined {
  const { footing } = change;
  const { base = footing?.commit ?? "", stackedOn } = lastRound(change) ?? {};
  // A round names no change that closed while it was being built.
  const lower = stackedOn ?? (base === footing?.commit ? footing.change : undefined);
  if (!lower) return undefined;
  const open = findChange(state, lower);
  if (open)
    return commitsOf(open).includes(base) && lastRound(open)?.commit !== base
      ? { lower, is: "revised", to: open }
      : undefined;
  const settled = state.settled.find(({ id }) => id === lower);
  if (settled?.outcome === "rejected") return { lower, is: "rejected" };
  const hasLanded = settled?.outcome === "landed" && settled.commits.includes(base) && settled.squashed !== base;
  return hasLanded ? { lower, is: "landed" } : undefined;
}
