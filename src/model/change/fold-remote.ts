// How a change takes events from other clones than its own.
import { PERSON, SYSTEM } from "../config.ts";
import type { ChangeEvent } from "../events/change.ts";
import type { EventOf } from "../events/event.ts";
import { type Attempt, type Change, cannotStart, lastRound, type Round, verdictBy } from "./change.ts";
import { offeredSeats, startableIn } from "./jobs.ts";
import { nextStep } from "./next-step.ts";
import { awaitedBy } from "./phase.ts";

// These say which code a clone runs, and when.
const ownOnly = ["run", "handoff", "moved", "built", "resumed", "withdrawn", "superseded"];

export function trespassOf(change: Change, event: ChangeEvent): string | undefined {
  const isOwnOnly = ownOnly.includes(event.type) || (event.type === "attempt" && !event.standsIn);
  return isOwnOnly && event.clone !== change.clone ? "only the clone that made the change can do that" : undefined;
}

export function objectionToStandIn(change: Change, { clone, job, agent, standsIn = "" }: Attempt): string | undefined {
  const seats = offeredSeats(change);
  if (change.attempts.some((attempt) => attempt.standsIn)) return "another clone's attempt came first";
  if (clone === change.clone || seats.length === 0 || job === "build") return "it is not awaited";
  if (job === "checks") return standsIn === SYSTEM && agent === SYSTEM ? undefined : "it is not awaited";
  if (standsIn === SYSTEM || !seats.includes(standsIn)) return "it is not awaited";
  return canStandIn(change, agent, standsIn) ? undefined : "its agent has another part in the change";
}

/** Agents are told apart by name alone, so one that is named like the author is not asked in any clone. */
export function canStandIn(change: Change, agent: string, seat: string): boolean {
  const others = [PERSON, SYSTEM, ...change.reviewers, ...change.finalReviewers].filter(
    (name) => name !== seat || name === PERSON,
  );
  return ![...change.writers, ...others].some((name) => name.toLowerCase() === agent.toLowerCase());
}

/** Another clone's checks add to those that have run, and cannot wave a failure away. */
export function applyChecks(round: Round, event: EventOf<"checks">, isOwn: boolean): void {
  const kept = (isOwn ? [] : (round.checks ?? [])).filter(
    ({ name, exitCode }) => exitCode !== 0 || !event.results.some((result) => result.name === name),
  );
  round.checks = [...kept, ...event.results];
  round.proof = event.proof ?? (isOwn ? undefined : round.proof);
  if (!isOwn) round.checkedIn = [...(round.checkedIn ?? []), event.clone];
}

/** A stand-in's failure counts against its own clone, and pauses nothing. */
export function noteFailureElsewhere(change: Change, failure: EventOf<"failure">): boolean {
  const attempt = change.attempts.find(({ id }) => id === failure.attempt);
  const round = lastRound(change);
  if (!attempt?.standsIn || !round) return false;
  round.failedIn = [...(round.failedIn ?? []), attempt.clone];
  return true;
}

/** Call it before an event is applied, and what it gives afterwards. */
export function beginVisit(change: Change, event: ChangeEvent): (() => void) | undefined {
  const before = change.attempts.find(({ standsIn }) => standsIn);
  const isForeign = event.clone !== change.clone;
  if (!before && !isForeign) return undefined;
  const wasStartable = startableIn(change);
  const wasDriven = change.drive !== undefined && nextStep(change).do === "wait";
  return () => {
    if (event.type !== "handoff") seatStandIn(change, before);
    if (!isForeign || change.outcome) return;
    if (event.type === "verdict" && cannotStart(change) && awaitedBy(change).length === 0) change.hold = undefined;
    const wakes =
      startableIn(change).some((agent) => !wasStartable.includes(agent)) ||
      (wasDriven && nextStep(change).do === "build");
    if (!wakes) return;
    const { v, id, at, clone } = event;
    const text = "another clone moved it on, which starts no agent here by itself";
    change.hold = { v, id, at, clone, by: SYSTEM, type: "paused", change: change.id, reason: "stopped", text };
  };
}

/** Whether the change waits only because its next turn follows from another clone's event. */
export function isHeldForVisit({ hold, clone }: Change): boolean {
  return hold?.reason === "stopped" && hold.by === SYSTEM && hold.clone !== clone;
}

/** A stand-in has its seat while its attempt runs, and keeps it with a verdict. */
function seatStandIn(change: Change, before: Attempt | undefined): void {
  const now = change.attempts.find(({ standsIn }) => standsIn);
  const round = lastRound(change);
  const swap = (from: string, to: string) => {
    for (const panel of ["reviewers", "finalReviewers"] as const)
      change[panel] = [...new Set(change[panel].map((name) => (name === from ? to : name)))];
  };
  if (now?.standsIn) swap(now.standsIn, now.agent);
  else if (before?.standsIn && round && !verdictBy(round, before.agent)) swap(before.agent, before.standsIn);
}
