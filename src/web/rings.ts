import { setTimeout as sleep } from "node:timers/promises";
import type { Repo } from "../git/repo.ts";
import { isHolderAlive, openJournalBell } from "../store/liveness.ts";
import { loadState } from "../store/snapshot.ts";
import { HEARTBEAT_STALE_MS } from "../system/heartbeat.ts";
import type { Ring } from "./http/backend.ts";
import { holdersIn } from "./reads/running.ts";

/** What happens within this time after a ring shares the next one. */
const GATHER_MS = 120;

/** Rings for new events and for a running turn's activity, until `signal` aborts. While nothing runs, no timer is set. */
export async function ringOnChanges(repo: Repo, ring: (ring: Ring) => void, signal: AbortSignal): Promise<void> {
  const [journal, activity] = [openJournalBell(repo), openJournalBell(repo, { transcripts: true })];
  const findAlive = async () =>
    (await loadState(repo).then(holdersIn, () => [])).filter((holder) => isHolderAlive(repo, holder));
  const followJournal = async () => {
    for (let alive = await findAlive(); !signal.aborted; await sleep(GATHER_MS)) {
      // A process that dies rings no bell, so look again when its heartbeat would have lapsed.
      const hasRung = await journal.next(alive.length > 0 ? HEARTBEAT_STALE_MS : undefined, signal);
      const before = alive;
      alive = await findAlive();
      if (hasRung || before.some((holder) => !alive.includes(holder))) ring("journal");
    }
  };
  const followActivity = async () => {
    while (await activity.next(undefined, signal)) {
      ring("activity");
      await sleep(GATHER_MS);
      if (signal.aborted) return;
    }
  };
  await Promise.all([followJournal(), followActivity()]).finally(() => {
    journal.close();
    activity.close();
  });
}
