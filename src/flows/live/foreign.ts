import type { Repo } from "../../git/repo.ts";
import type { Change } from "../../model/change/change.ts";
import { isHolderAlive } from "../../store/liveness.ts";
import { searchJournal } from "../../store/stories.ts";

/** The heartbeat of `watch --remote`, with which the person lets other clones' events wake the agents here. */
export const REMOTE_WATCH = "watch-remote";

const RECENT_EVENTS = 50;

/** Whether the change's latest news came from this clone, or the person has opted in to that of others. */
export async function mayWake(repo: Repo, change: Change): Promise<boolean> {
  if (isHolderAlive(repo, REMOTE_WATCH)) return true;
  const recent = await searchJournal(repo, [`"change":"${change.id}"`], RECENT_EVENTS);
  const cause = recent.find(({ type }) => type === "verdict" || type === "ruling" || type === "reopened");
  return !cause || ("clone" in cause && cause.clone === change.clone);
}
