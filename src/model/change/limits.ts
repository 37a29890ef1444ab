import { type Config, SYSTEM } from "../config.ts";
import type { State } from "../state.ts";
import type { Change } from "./change.ts";
import type { Pause } from "./stalls.ts";

export const MAX_FAILURES = 2;

/** Why no further model turn may start for this change. */
export function pauseBeforeTurn(state: State, change: Change, clone: string, config: Config): Pause | undefined {
  const { tokens, usd } = change.drive?.budget ?? {};
  const { spent } = change;
  if (tokens !== undefined && spent.tokens >= tokens) {
    return pause(change, "budget", `${spent.tokens} tokens are spent, of a budget of ${tokens}`);
  }
  if (usd !== undefined && spent.costUsd >= usd) {
    return pause(change, "budget", `$${spent.costUsd.toFixed(2)} is spent, of a budget of $${usd.toFixed(2)}`);
  }
  const turns = state.turns[clone] ?? 0;
  if (turns < config.limits.turns) return undefined;
  return pause(change, "turns", `${turns} model turns have run since the person last acted`);
}

/** Whether the change's latest failure ends the trying. Trying again helps with none of the named causes. */
export function pauseAfterFailure(change: Change): Pause | undefined {
  const last = change.failures.at(-1);
  if (!last || change.hold) return undefined;
  const { agent, cause, error } = last;
  const text = agent === SYSTEM || cause === "setup" ? error : `${agent}: ${error}`;
  if (cause === "quota") return pause(change, "quota", text);
  if (cause === "login" || cause === "missing" || cause === "setup") return pause(change, "setup", text);
  const failures = change.failures.filter((failure) => failure.agent === agent).length;
  return cause === "timeout" || failures >= MAX_FAILURES ? pause(change, "failed", text) : undefined;
}

function pause(change: Change, reason: Pause["reason"], text: string): Pause {
  return { type: "paused", by: SYSTEM, change: change.id, reason, text };
}
