import { rmSync, statSync, utimesSync } from "node:fs";
import { randomId } from "../../model/ids.ts";
import { openJournalBell, ringJournalBell } from "../../store/liveness.ts";
import { readIfPresent, writeAtomically } from "../../system/files.ts";
import { HEARTBEAT_STALE_MS } from "../../system/heartbeat.ts";
import type { Context } from "../context.ts";
import { isSessionAlive, listenerPath } from "./session-id.ts";
import { HELD_BACK_MS, takeWakeUp } from "./wake.ts";

/** A turn under way may yet ask for the news itself. One that is interrupted fires no hook, so silence must end it. */
const TURN_SILENCE_MS = 20_000;

/** Waits for the next wake-up of a Claude Code session. Nothing once the session is gone or has a newer listener. */
export async function listen(context: Context, session: string): Promise<string | undefined> {
  const { repo, signal } = context;
  const seat = listenerPath(repo, session);
  const token = randomId("l");
  writeAtomically(seat, token);
  utimesSync(seat, 0, 0);
  ringJournalBell(repo);
  const bell = openJournalBell(repo);
  const isSeated = () => readIfPresent(seat) === token;
  try {
    for (let isDue = true; !signal.aborted && isSeated() && isSessionAlive(repo, session); ) {
      const toolUsedAt = statSync(seat, { throwIfNoEntry: false })?.mtimeMs ?? 0;
      const isInTurn = context.now().getTime() - toolUsedAt < TURN_SILENCE_MS;
      if (isDue && !isInTurn) {
        const { text, isHeldBack } = await takeWakeUp(context, session);
        if (text) return text;
        isDue = isHeldBack;
      }
      // A session that is killed leaves its hooks running, and says nothing.
      if (await bell.next(isDue ? HELD_BACK_MS : HEARTBEAT_STALE_MS, signal)) isDue = true;
    }
    return undefined;
  } finally {
    bell.close();
    if (isSeated()) rmSync(seat, { force: true });
  }
}
