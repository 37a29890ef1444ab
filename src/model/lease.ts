import type { Claim } from "./task.ts";

/** How long a claim lasts without activity, for an agent with no heartbeat and as other clones see it. */
export const TERM_MS = 30 * 60_000;
/** The same for an agent whose session has a heartbeat. */
const IDLE_MS = 120_000;

/** What this clone knows of the agent that holds a claim made here. */
export interface Signs {
  isSessionAlive: boolean;
  /** For a review, the person, or a tool that it is running. */
  isWaiting: boolean;
  activeAt: number;
}

/** Why the lease is over. Without `signs` it is another clone's, and only its term counts. */
export function lapseOf(claim: Claim, signs: Signs | undefined, now: number): string | undefined {
  if (!signs) return Date.parse(claim.until) > now ? undefined : "its term ran out";
  if (claim.holder && !signs.isSessionAlive) return "its session ended";
  const idle = signs.isWaiting ? 0 : now - Math.max(signs.activeAt, Date.parse(claim.at));
  if (claim.holder) return idle > IDLE_MS ? `no activity for ${IDLE_MS / 1000} s` : undefined;
  return idle > TERM_MS ? `no activity for ${TERM_MS / 60_000} minutes` : undefined;
}

/** A later end of term, once that would add half a term. That makes four events an hour at most. */
export function renewalOf(claim: Claim, signs: Signs, now: number): string | undefined {
  const until = (signs.isWaiting ? now : signs.activeAt) + TERM_MS;
  return until - Date.parse(claim.until) >= TERM_MS / 2 ? new Date(until).toISOString() : undefined;
}
