import { PERSON, SYSTEM } from "../config.ts";
import { type Change, lastRound, type Round, verdictBy } from "./change.ts";
import { blockersOf, findingsFor, isBlocking } from "./findings.ts";

export type Phase =
  | "building"
  | "in-review"
  | "changes-requested"
  | "approved"
  | "needs-person"
  | "paused"
  | "withdrawn"
  | "superseded"
  | "landed"
  | "rejected"
  | "closed";

export function phaseOf(change: Change): Phase {
  if (change.outcome) return change.outcome.type;
  if (change.hold) return ["failed", "stopped"].includes(change.hold.reason) ? "paused" : "needs-person";
  if (change.unfinished) return "building";
  return judgementOf(change);
}

/** What the reviews of the last round come to, whatever has paused or closed the change since. */
export function judgementOf(change: Change): Phase {
  const round = lastRound(change);
  if (!round) return blockersOf(change).length > 0 ? "changes-requested" : "building";
  if (round.ended) return round.ended;
  if (awaitedBy(change).length > 0) return "in-review";
  // Only waiving its blockers lifts a request for changes, so one that names none stands.
  const objects = round.verdicts.some(
    ({ status, blockers }) => status === "CHANGES_REQUESTED" && blockers.length === 0,
  );
  if (objects || blockersOf(change).length > 0) return "changes-requested";
  return round.checks?.every((check) => check.exitCode === 0) ? "approved" : "needs-person";
}

/** Whose result the last round waits for now: gitcollab's checks, then the reviewers, then the final reviewers. */
export function awaitedBy(change: Change): string[] {
  const round = lastRound(change);
  if (!round || round.ended || verdictBy(round, SYSTEM)) return [];
  if (round.returned && blockersOf(change).length > 0) return [];
  if (!round.checks) return [SYSTEM];
  if (verdictBy(round, PERSON)) return [];
  const first = silent(round, change.reviewers).filter((reviewer) => !hasNothingToJudge(change, reviewer));
  if (first.length > 0) return first;
  const isBlocked =
    change.reviewers.length > 0 && blockersOf(change).some(({ by }) => !change.finalReviewers.includes(by));
  if (isBlocked) return [];
  const finals = silent(round, change.finalReviewers);
  return finals.length > 0 || round.verdicts.length > 0 ? finals : [PERSON];
}

/** The exit code of `wait`, and of every command that ends in a verdict. */
export function exitFor(change: Change): 0 | 1 | 3 | 4 | 5 {
  const phase = phaseOf(change);
  const isReviewed = change.outcome?.type === "closed" && change.outcome.reason === "reviewed";
  return exits[isReviewed ? judgementOf(change) : phase];
}

const exits = {
  approved: 0,
  landed: 0,
  paused: 1,
  withdrawn: 1,
  superseded: 1,
  rejected: 1,
  closed: 1,
  "changes-requested": 3,
  "needs-person": 4,
  building: 5,
  "in-review": 5,
} as const;

function silent(round: Round, reviewers: string[]): string[] {
  return reviewers.filter((reviewer) => !verdictBy(round, reviewer));
}

/** It has approved this very patch, and the rounds since have only answered another reviewer, or rebased. */
function hasNothingToJudge(change: Change, reviewer: string): boolean {
  const { rounds } = change;
  const first = rounds.findLastIndex(
    ({ carries, tree, base }, at) => !carries && (rounds[at - 1]?.tree !== tree || rounds[at - 1]?.base !== base),
  );
  const verdicts = rounds.slice(first, -1).flatMap((round) => round.verdicts);
  const statusOf = (name: string) => verdicts.findLast(({ by }) => by === name)?.status;
  const isDisputed = [...change.reviewers, ...change.finalReviewers].some(
    (name) => statusOf(name) === "CHANGES_REQUESTED",
  );
  return (
    (statusOf(reviewer) === "APPROVED" || statusOf(reviewer) === "MINOR_ISSUES") &&
    (isDisputed || lastRound(change)?.carries !== undefined) &&
    !findingsFor(change, reviewer).some(isBlocking)
  );
}
