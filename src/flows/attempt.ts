import type { OnActivity } from "../model/activity.ts";
import { type Attempt, type Change, lastRound } from "../model/change/change.ts";
import { pauseAfterFailure, pauseBeforeTurn } from "../model/change/limits.ts";
import { SYSTEM } from "../model/config.ts";
import type { EventOf } from "../model/events/event.ts";
import { findChange, type State } from "../model/state.ts";
import { clip } from "../model/text.ts";
import { loadState } from "../store/snapshot.ts";
import { messageOf } from "../system/errors.ts";
import type { Context } from "./context.ts";
import { type Transaction, transact } from "./transact.ts";
import { type Watch, watched } from "./watched.ts";

export type Failure = Pick<EventOf<"failure">, "cause" | "error" | "usage">;

export interface Claim {
  attempt: Attempt;
  /** As it was when the job was claimed. */
  change: Change;
}

/** One claimed job, while it runs. */
export interface Running extends Claim {
  signal: AbortSignal;
  onActivity: OnActivity;
  /** Resolves once the claim is in the journal, and rejects if it lost. Until then the job may only get ready. */
  claimed: Promise<void>;
  /** Stores the job's result, unless the attempt is no longer the current one. */
  finish(add: (tx: Transaction, change: Change) => void | Promise<void>): Promise<undefined>;
}

/** Claims a job, or pauses the change where a limit forbids another model turn. */
export function claim(
  context: Context,
  tx: Transaction,
  change: Change,
  job: Pick<Attempt, "job" | "agent" | "holder">,
): Attempt | undefined {
  const { config } = context;
  const pause = job.job === "checks" ? undefined : pauseBeforeTurn(tx.state, change, tx.clone, config);
  if (pause && !change.hold) tx.add(pause);
  return change.hold ? undefined : addAttempt(context, tx, change, job);
}

/** The attempt's expiry is its term: another clone needs no heartbeat to go by it. */
export function addAttempt(
  context: Context,
  tx: Transaction,
  change: Change,
  job: Pick<Attempt, "job" | "agent" | "holder" | "standsIn">,
): Attempt {
  const { config } = context;
  // Set-up and each check can run on the base as well, and a turn can be asked for twice.
  const steps = 2 * (2 + Object.keys(config.checks).length);
  const expires = new Date(context.now().getTime() + steps * config.turnTimeoutMs + 600_000).toISOString();
  return tx.add({
    type: "attempt",
    by: SYSTEM,
    change: change.id,
    round: lastRound(change)?.number ?? 0,
    ...job,
    expires,
  });
}

/** Runs a job, and cancels it as soon as its attempt stops counting. Whatever goes wrong is recorded as a failure. */
export async function runAttempt(
  context: Context,
  attempt: Attempt,
  change: Change,
  job: (running: Running) => Promise<Failure | undefined>,
  claimed: Promise<void> = Promise.resolve(),
): Promise<void> {
  const finish: Running["finish"] = (add) =>
    transact(context, async (tx) => {
      const current = findCurrent(tx.state, attempt);
      if (current) await add(tx, current);
      return undefined;
    });
  const isWanted = async () => {
    await claimed;
    return findCurrent(await loadState(context.repo), attempt) !== undefined;
  };
  await watched(context, attempt.id, isWanted, async (watch: Watch) => {
    const failure = await job({ attempt, change, claimed, finish, ...watch }).catch(
      (error): Failure => ({ cause: "error", error: messageOf(error) }),
    );
    if (failure && (await isWanted().catch(() => false)) && !watch.signal.aborted)
      await finish((tx) => addFailure(tx, attempt, failure));
  });
}

export function addFailure(tx: Transaction, attempt: Attempt, failure: Failure): void {
  const change = findCurrent(tx.state, attempt);
  if (!change) return;
  tx.add({
    type: "failure",
    by: SYSTEM,
    change: change.id,
    attempt: attempt.id,
    ...failure,
    error: clip(failure.error, 6000),
  });
  const pause = pauseAfterFailure(change);
  if (pause) tx.add(pause);
}

function findCurrent(state: State, attempt: Attempt): Change | undefined {
  const change = findChange(state, attempt.change);
  return change?.attempts.some(({ id }) => id === attempt.id) ? change : undefined;
}
