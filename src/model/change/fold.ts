import { PERSON, SYSTEM } from "../config.ts";
import type { ChangeEvent, Opening } from "../events/change.ts";
import type { EventOf } from "../events/event.ts";
import { type Change, cannotStart, isStuck, lastRound } from "./change.ts";
import { applyReply, applyRuling, applyVerdict, raise } from "./fold-findings.ts";
import { applyChecks, beginVisit, noteFailureElsewhere } from "./fold-remote.ts";
import { objectionTo } from "./objection.ts";

export function openingOf(event: ChangeEvent): Opening | undefined {
  return "opens" in event ? event.opens : undefined;
}

export function openChange(event: ChangeEvent, opening: Opening): Change {
  return {
    id: event.change,
    ...opening,
    clone: event.clone,
    openedAt: event.at,
    updatedAt: event.at,
    writers: [opening.author],
    reviewers: [],
    finalReviewers: [],
    rounds: [],
    findings: [],
    directions: [],
    maxRounds: 0,
    countedFrom: 0,
    attempts: [],
    failures: [],
    spent: { turns: 0, durationMs: 0, tokens: 0, costUsd: 0 },
  };
}

/** Updates the change in place, or leaves it alone and says why the event does not apply. */
export function applyToChange(change: Change, event: ChangeEvent): string | undefined {
  const objection = objectionTo(change, event);
  if (objection) return objection;
  change.updatedAt = event.at;
  if ("usage" in event && event.usage) {
    change.spent.durationMs += event.usage.durationMs;
    change.spent.tokens += (event.usage.inputTokens ?? 0) + (event.usage.outputTokens ?? 0);
    change.spent.costUsd += event.usage.costUsd ?? 0;
  }
  const writer = event.type === "run" ? event.driver : event.type === "handoff" && event.by;
  if (writer && !change.writers.includes(writer)) change.writers.push(writer);
  const settleVisit = beginVisit(change, event);
  apply(change, event);
  if ("attempt" in event) change.attempts = change.attempts.filter(({ id }) => id !== event.attempt);
  settleVisit?.();
  return undefined;
}

function apply(change: Change, event: ChangeEvent): void {
  const round = lastRound(change);
  switch (event.type) {
    case "run": {
      const { driver, holder, branch, start, budget, files, reviewers, finalReviewers, maxRounds } = event;
      if (change.branch !== branch) change.unfinished = undefined;
      Object.assign(change, { branch, reviewers, finalReviewers, maxRounds });
      change.drive = { driver, holder, branch, start, budget, files };
      return;
    }
    case "handoff":
      startRound(change, event);
      return;
    case "moved":
      round?.formerly.push(event.from);
      if (round) round.commit = event.commit;
      change.branch = event.branch ?? change.branch;
      change.unfinished = undefined;
      return;
    case "attempt":
      change.attempts.push(event);
      if (event.job !== "checks") change.spent.turns++;
      if (event.job === "build") change.unfinished = {};
      return;
    case "checks":
      if (round) applyChecks(round, event, event.clone === change.clone);
      return;
    case "verdict":
      applyVerdict(change, event);
      if (event.by === PERSON || event.by === SYSTEM) change.attempts = [];
      if (event.by === PERSON) change.hold = undefined;
      return;
    case "built":
      change.unfinished = { message: event.message };
      return;
    case "failure":
      if (noteFailureElsewhere(change, event)) return;
      change.failures.push({ ...event, agent: change.attempts.find(({ id }) => id === event.attempt)?.agent ?? "" });
      return;
    case "paused":
      change.hold = event;
      if (event.reason === "stopped") change.attempts = [];
      if (event.stall === "unchanged") change.unfinished = undefined;
      return;
    case "resumed":
      resume(change, event);
      return;
    case "withdrawn":
    case "superseded":
      if (round) round.ended = event.type;
      change.attempts = [];
      clearPassingHold(change, event.by);
      return;
    case "reply":
      applyReply(change, event);
      return;
    case "ruling":
      applyRuling(change, event);
      restartCount(change);
      return;
    case "reopened":
      raise(change, { ...event.finding, ...(event.by === PERSON && { isReport: true }) }, event.by);
      if (round) round.returned = true;
      if (event.opens) Object.assign(change, { branch: event.branch, reviewers: event.reviewers ?? [] });
      change.attempts = change.attempts.filter(({ job }) => job === "build");
      change.acceptance = undefined;
      restartCount(change);
      return;
    case "accepted":
      change.acceptance = event;
      return;
    default:
      Object.assign(change, { outcome: event, attempts: [], hold: undefined });
  }
}

function startRound(change: Change, event: EventOf<"handoff">): void {
  const { at, commit, tree, base, stackedOn, worktree, intent, ruledOut, hasChecks, carries, prove } = event;
  const carried = carries ? (lastRound(change)?.verdicts.filter(({ by }) => by !== SYSTEM) ?? []) : [];
  const returned = carries ? lastRound(change)?.returned : undefined;
  change.rounds.push({
    ...{
      number: event.round,
      at,
      commit,
      tree,
      base,
      stackedOn,
      worktree,
      intent,
      ruledOut,
      hasChecks,
      carries,
      prove,
    },
    formerly: [],
    checks: hasChecks ? undefined : [],
    verdicts: carried,
    returned,
  });
  const { branch, reviewers, finalReviewers } = event;
  Object.assign(change, { branch, reviewers, finalReviewers, attempts: [], failures: [] });
  Object.assign(change, {
    unfinished: undefined,
    acceptance: undefined,
    maxRounds: change.maxRounds || event.maxRounds,
  });
  clearPassingHold(change, event.by);
  // gitcollab's own findings are tried afresh in each round, and raised again where they still hold.
  for (const finding of change.findings) {
    if (finding.by === SYSTEM && finding.state === "open")
      Object.assign(finding, { state: "fixed", closedIn: event.round });
  }
  for (const { by, ...finding } of event.inherits ?? []) raise(change, finding, by);
}

function resume(change: Change, event: EventOf<"resumed">): void {
  const round = lastRound(change);
  if (event.by === PERSON) restartCount(change);
  if (event.direction) change.directions.push(event.direction);
  if (change.drive && event.budget) change.drive.budget = event.budget;
  Object.assign(change, event.panel, { hold: undefined, failures: [], maxRounds: event.maxRounds ?? change.maxRounds });
  if (round?.checks?.some((check) => check.failsOnBase)) round.checks = undefined;
}

/** A ruling gives the agents a fresh allowance of rounds, and answers a stall or a limit. */
function restartCount(change: Change): void {
  const round = lastRound(change);
  change.countedFrom = (round?.number ?? 0) - (round?.verdicts.length === 0 ? 1 : 0);
  if (isStuck(change)) change.hold = undefined;
}

/** These belong to one handoff. The others are questions to the person, which no new handoff answers. */
function clearPassingHold(change: Change, by: string): void {
  const { hold } = change;
  if (hold?.by === PERSON && by !== PERSON) return;
  if (cannotStart(change) || hold?.reason === "stopped") change.hold = undefined;
}
