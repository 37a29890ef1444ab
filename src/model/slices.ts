import { driftOf } from "./adrift.ts";
import type { Change } from "./change/change.ts";
import { phaseOf } from "./change/phase.ts";
import type { Plan } from "./plan.ts";
import { findChange, type State } from "./state.ts";

/** The first slice that is neither landed nor approved as it now stands, counted from 1. */
export function nextSlice(state: State, plan: Plan): number | undefined {
  const isDone = (index: number) => {
    const change = findChange(state, plan.built[index]?.change);
    const isAdrift = change && (driftOf(state, change)?.is ?? "landed") !== "landed";
    return plan.built[index]?.hasLanded || (change && phaseOf(change) === "approved" && !isAdrift);
  };
  return (plan.draft?.slices ?? []).findIndex((_, index) => !isDone(index)) + 1 || undefined;
}

export function openSlices(state: State, plan: Plan): Change[] {
  return [...new Set(plan.built.flatMap((slice) => findChange(state, slice?.change) ?? []))];
}

/** Accepting it lands all the slices below it. */
export function topSlice(state: State, plan: Plan): Change | undefined {
  return openSlices(state, plan).at(-1);
}
