import { basename } from "node:path";
import { isConfined } from "../agents/confinement.ts";
import { type Change, lastRound } from "../model/change/change.ts";
import { awaitedBy, phaseOf } from "../model/change/phase.ts";
import { PERSON } from "../model/config.ts";
import { findChange, type State } from "../model/state.ts";
import { isHolderAlive, openJournalBell } from "../store/liveness.ts";
import { loadState } from "../store/snapshot.ts";
import { steadyMs } from "../system/clock.ts";
import { isWritable } from "../system/files.ts";
import { HEARTBEAT_STALE_MS } from "../system/heartbeat.ts";
import { markerAgeMs } from "../workspace/marker.ts";
import type { Context } from "./context.ts";
import { dispatch, look } from "./dispatch.ts";
import { type Narrator, narrator } from "./narrator.ts";
import { loadChange } from "./pick.ts";

const HOOK_START_MS = 200;

export interface WaitOptions {
  timeoutMs?: number;
  /** Streams what the running attempts do. */
  narrate?: Narrator;
  /** For a reader: starts nothing, even when an attempt has died. */
  passive?: boolean;
  isOver?(change: Change): boolean;
}

/** Blocks until the change is no longer being built or reviewed, the time is up or the caller gives up. */
export async function awaitChange(context: Context, id: string, options: WaitOptions = {}): Promise<Change> {
  const { repo, signal } = context;
  const { narrate = narrator(context, { quiet: true }), isOver = hasResult } = options;
  const deadline = steadyMs() + (options.timeoutMs ?? Number.POSITIVE_INFINITY);
  const bell = openJournalBell(repo, { transcripts: options.narrate !== undefined });
  const load = stateLoader(context, options.passive || !isWritable(repo.commonDir));
  try {
    let checkedAt = steadyMs();
    for (let state = await load(); ; ) {
      const change = findChange(state, id) ?? (await loadChange(context, state, id));
      narrate(change.attempts);
      const left = deadline - steadyMs();
      if (isOver(change) || left <= 0 || signal.aborted) return change;
      // A worker that dies rings no bell, so look again when its heartbeat would have lapsed.
      const isPersons = phaseOf(change) === "in-review" && awaitedBy(change).includes(PERSON);
      const untilLapse = isPersons ? left : checkedAt + HEARTBEAT_STALE_MS - steadyMs();
      const wait = Math.min(left, untilLapse);
      await bell.next(Number.isFinite(wait) ? Math.max(0, wait) : undefined, signal);
      state = await load();
      if (steadyMs() < checkedAt + HEARTBEAT_STALE_MS - 1) continue;
      checkedAt = steadyMs();
      const needsDispatch = !options.passive && !signal.aborted && !isInHand(context, findChange(state, id));
      if (needsDispatch) state = (await dispatch(context)).state;
    }
  } finally {
    bell.close();
  }
}

/** Right after a commit, its hook's worker is recording the handoff. To race it would only slow both down. */
export async function letHookGoFirst({ repo, signal }: Context): Promise<void> {
  const left = HOOK_START_MS - (markerAgeMs(repo.ownGitDir) ?? HOOK_START_MS);
  if (left <= 0 || left > HOOK_START_MS * 2) return;
  const bell = openJournalBell(repo);
  const { changes } = await loadState(repo);
  if (!changes.some((change) => phaseOf(change) === "in-review" && lastRound(change)?.worktree === basename(repo.cwd)))
    await bell.next(left, signal);
  bell.close();
}

export function warnIfConfined(context: Context, change: Change): void {
  if (phaseOf(change) !== "in-review" || change.attempts.length > 0 || !isConfined(context.env, context.repo)) return;
  context.progress(
    "note: a review cannot start inside this sandbox; `gitcollab open`, `gitcollab watch` or the MCP tool `wait` starts it from outside",
  );
}

/** A caller that records nothing must look at git too, until the journal has caught up with it. */
function stateLoader(context: Context, recordsNothing: boolean): () => Promise<State> {
  let isBehind = recordsNothing;
  return async () => {
    if (!isBehind) return loadState(context.repo);
    const { state, events } = await look(context);
    isBehind = events.length > 0;
    return state;
  };
}

/** Whether live processes are at work on it. Asking starts no git. */
function isInHand({ repo, now }: Context, change: Change | undefined): boolean {
  const { attempts = [] } = change ?? {};
  return (
    attempts.length > 0 &&
    attempts.every(({ holder, expires }) => isHolderAlive(repo, holder) && Date.parse(expires) > now().getTime())
  );
}

function hasResult(change: Change): boolean {
  return !["building", "in-review"].includes(phaseOf(change));
}
