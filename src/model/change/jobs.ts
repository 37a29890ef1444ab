import { PERSON } from "../config.ts";
import type { State } from "../state.ts";
import type { Change } from "./change.ts";
import { awaitedBy, phaseOf } from "./phase.ts";

export interface Job {
  change: Change;
  /** A reviewer, or `gitcollab` for the checks. */
  agent: string;
}

/** The pending work of this clone that can start now, oldest first, with at most `limit` jobs running. */
export function startableJobs(state: State, clone: string, limit: number): Job[] {
  const running = state.changes
    .flatMap(({ attempts }) => attempts)
    .filter((attempt) => attempt.clone === clone && attempt.job !== "build");
  return state.changes
    .filter((change) => change.clone === clone && phaseOf(change) === "in-review")
    .flatMap((change) => awaitedBy(change).map((agent) => ({ change, agent })))
    .filter(({ change, agent }) => agent !== PERSON && !change.attempts.some((attempt) => attempt.agent === agent))
    .slice(0, Math.max(0, limit - running.length));
}
