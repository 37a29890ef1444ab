import type { Opening, Proof } from "../events/change.ts";
import type { EventOf } from "../events/event.ts";
import type { CheckResult, RaisedFinding } from "../events/parts.ts";

export type Attempt = EventOf<"attempt">;
type Hold = EventOf<"paused">;

/** A verdict, with the ids of the findings that it left blocking. */
export type Verdict = EventOf<"verdict"> & { blockers: string[] };

export interface Finding extends RaisedFinding {
  by: string;
  round: number;
  state: "open" | "fixed" | "withdrawn" | "waived";
  /** It came from `reopen`. */
  isReport?: true;
  /** The round in which it stopped being open. */
  closedIn?: number;
  /** What was said about it after it was raised, oldest first. */
  thread: Remark[];
  ruling?: Pick<EventOf<"ruling">, "side" | "text">;
}

export interface Remark {
  by: string;
  round: number;
  says: "fixed" | "declined" | "open" | "withdrawn" | "ruled";
  text: string;
}

export interface Round
  extends Pick<
    EventOf<"handoff">,
    | "at"
    | "commit"
    | "tree"
    | "base"
    | "stackedOn"
    | "worktree"
    | "intent"
    | "ruledOut"
    | "hasChecks"
    | "carries"
    | "prove"
  > {
  number: number;
  /** Commits with the same tree that `commit` took the place of. */
  formerly: string[];
  /** Nothing until they have run. */
  checks?: CheckResult[];
  proof?: Proof;
  /** The other clones that have run their own checks on it. */
  checkedIn?: string[];
  /** The other clones whose attempts failed, once for each failure. */
  failedIn?: string[];
  verdicts: Verdict[];
  ended?: "withdrawn" | "superseded";
  /** Sent back to its author after its review: by a field report, a conflict or a check at landing. */
  returned?: true;
}

export type Outcome = EventOf<"landed"> | EventOf<"rejected"> | EventOf<"closed">;

export interface Change extends Opening {
  id: string;
  clone: string;
  openedAt: string;
  updatedAt: string;
  branch?: string;
  /** All who have had a hand in it. None of them may review it. */
  writers: string[];
  reviewers: string[];
  finalReviewers: string[];
  rounds: Round[];
  findings: Finding[];
  /** The person's interjections, which bind both agents. */
  directions: string[];
  maxRounds: number;
  /** Limits and stalls look at the rounds after this one. */
  countedFrom: number;
  /** The attempts whose results still count. */
  attempts: Attempt[];
  /** Since the last handoff or retry. */
  failures: (EventOf<"failure"> & { agent: string })[];
  hold?: Hold;
  drive?: Pick<EventOf<"run">, "driver" | "holder" | "branch" | "start" | "budget" | "files">;
  /** A driver's work that is not handed off yet: `message` is there once its turn has ended. */
  unfinished?: { message?: string };
  acceptance?: EventOf<"accepted">;
  outcome?: Outcome;
  spent: { turns: number; durationMs: number; tokens: number; costUsd: number };
}

export function lastRound(change: Change): Round | undefined {
  return change.rounds.at(-1);
}

export function commitsOf(change: Change): string[] {
  return change.rounds.flatMap((round) => [...round.formerly, round.commit]);
}

/** Whether one of its handoffs is among these commits. */
export function isAmong(change: Change, commits: string[]): boolean {
  return commitsOf(change).some((commit) => commits.includes(commit));
}

/** Who revises the change: its driver if it has one. */
export function writerOf(change: Change): string {
  return change.drive?.driver ?? change.author;
}

/** Paused by a stall or at the limit of rounds, which the person's ruling or direction answers. */
export function isStuck({ hold }: Pick<Change, "hold">): boolean {
  return hold?.reason === "stall" || hold?.reason === "limit";
}

/** Paused because an agent or the set-up failed, and not over the work itself. */
export function cannotStart({ hold }: Pick<Change, "hold">): boolean {
  return hold !== undefined && ["setup", "quota", "failed"].includes(hold.reason);
}

export function verdictBy(round: Round, reviewer: string): Verdict | undefined {
  return round.verdicts.findLast((verdict) => verdict.by === reviewer);
}
