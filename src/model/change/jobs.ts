import { PERSON } from "../config.ts";
import type { State } from "../state.ts";
import { type Change, cannotStart } from "./change.ts";
import { awaitedBy, judgementOf, phaseOf } from "./phase.ts";

export interface Job {
  change: Change;
  /** A reviewer, or `gitcollab` for the checks. */
  agent: string;
}

/** The pending work of this clone that can start now, oldest first, with at most `limit` jobs running. */
export function startableJobs(state: State, clone: string, limit: number): Job[] {
  return state.changes
    .filter((change) => change.clone === clone)
    .flatMap((change) => startableIn(change).map((agent) => ({ change, agent })))
    .slice(0, freeSlots(state, clone, limit));
}

/** How many more reviews and checks may run in this clone. */
export function freeSlots(state: State, clone: string, limit: number): number {
  const running = state.changes
    .flatMap(({ attempts }) => attempts)
    .filter((attempt) => attempt.clone === clone && attempt.job !== "build");
  return Math.max(0, limit - running.length);
}

/** The agents, or `gitcollab` for the checks, that the change's own clone would start now. */
export function startableIn(change: Change): string[] {
  return phaseOf(change) === "in-review" ? vacantSeats(change).filter((agent) => agent !== PERSON) : [];
}

/**
 * The places that another clone may take. The change's own clone will not fill them by itself, as it has no second
 * agent or cannot start its reviewer, so no handoff is reviewed both there and here.
 */
export function offeredSeats(change: Change): string[] {
  const isTaken = change.attempts.some(({ standsIn }) => standsIn);
  if (change.outcome || change.unfinished || isTaken || judgementOf(change) !== "in-review") return [];
  return vacantSeats(change).filter((seat) => (change.hold ? cannotStart(change) : seat === PERSON));
}

function vacantSeats(change: Change): string[] {
  return awaitedBy(change).filter((seat) => !change.attempts.some(({ agent }) => agent === seat));
}
