import { queueMessage } from "../../agents/live/codex.ts";
import type { Agent } from "../../model/config.ts";
import { openJournalBell } from "../../store/liveness.ts";
import type { Context } from "../context.ts";
import type { Attendance } from "./attend.ts";
import { clearTurnState, readTurnState } from "./turn-state.ts";
import { HELD_BACK_MS, returnWakeUp, takeWakeUp } from "./wake.ts";

const MAX_RETRY_MS = 60_000;

/** Queues each wake-up for an open Codex once it is idle; in the middle of a turn it may yet ask for the news itself. */
export async function wakeCodex(context: Context, agent: Agent, attendance: Attendance): Promise<void> {
  const { repo, signal } = context;
  const bell = openJournalBell(repo);
  const session = attendance.holder;
  let failures = 0;
  try {
    while (!signal.aborted) {
      const turn = readTurnState(repo, session);
      // Codex has no thread to wake before its first prompt.
      if (turn) attendance.bePresent();
      const { text, isHeldBack } = turn && !turn.isBusy ? await takeWakeUp(context, session) : { isHeldBack: false };
      const error = turn && text && (await queueMessage(agent, { ...repo, signal }, turn.thread, text));
      if (error) await returnWakeUp(context, session);
      if (error && failures === 0) context.progress(`warning: ${agent.name} could not be woken: ${error}`);
      failures = error ? failures + 1 : 0;
      const retryMs = error ? Math.min(500 * 2 ** failures, MAX_RETRY_MS) : undefined;
      await bell.next(retryMs ?? (isHeldBack ? HELD_BACK_MS : undefined), signal);
    }
  } finally {
    bell.close();
    clearTurnState(repo, session);
  }
}
