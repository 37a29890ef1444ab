import { rmSync } from "node:fs";
import { localPath } from "../../git/repo.ts";
import { randomId } from "../../model/ids.ts";
import { openJournalBell, ringJournalBell } from "../../store/liveness.ts";
import { readIfPresent, writeAtomically } from "../../system/files.ts";
import { HEARTBEAT_STALE_MS } from "../../system/heartbeat.ts";
import type { Context } from "../context.ts";
import { isSessionAlive } from "./session-id.ts";
import { HELD_BACK_MS, takeWakeUp, type WakeUp } from "./wake.ts";

/** Waits for the next wake-up of a Claude Code session. Nothing once the session is gone or has a newer listener. */
export async function listen(context: Context, session: string): Promise<string | undefined> {
  const { repo, signal } = context;
  const seat = localPath(repo, "listeners", encodeURIComponent(session));
  const token = randomId("l");
  writeAtomically(seat, token);
  ringJournalBell(repo);
  const bell = openJournalBell(repo);
  const isSeated = () => readIfPresent(seat) === token;
  try {
    for (let isDue = true; !signal.aborted && isSeated() && isSessionAlive(repo, session); ) {
      const { text, isHeldBack }: WakeUp = isDue ? await takeWakeUp(context, session) : { isHeldBack: false };
      if (text) return text;
      // A session that is killed leaves its hooks running, and says nothing.
      isDue = (await bell.next(isHeldBack ? HELD_BACK_MS : HEARTBEAT_STALE_MS, signal)) || isHeldBack;
    }
    return undefined;
  } finally {
    bell.close();
    if (isSeated()) rmSync(seat, { force: true });
  }
}
