import { localPath, type Repo } from "../git/repo.ts";
import { readIfPresent, readJsonCache, writeCache } from "../system/files.ts";

// What each agent of this clone did last, and how far it has read the chat. Neither is worth an event.

type Place = Pick<Repo, "commonDir">;

export interface LastActivity {
  at: number;
  isToolRunning: boolean;
}

/** Keeps the agent's task leases alive. */
export function noteActivity(repo: Place, agent: string, { isToolRunning = false } = {}): void {
  writeCache(pathOf(repo, "activity", agent), JSON.stringify({ at: Date.now(), isToolRunning } satisfies LastActivity));
}

export function readActivity(repo: Place, agent: string): LastActivity | undefined {
  return readJsonCache(pathOf(repo, "activity", agent));
}

export function markRead(repo: Place, agent: string, message: string): void {
  writeCache(pathOf(repo, "read", agent), message);
}

export function readMark(repo: Place, agent: string): string | undefined {
  return readIfPresent(pathOf(repo, "read", agent));
}

function pathOf(repo: Place, folder: string, agent: string): string {
  return localPath(repo as Repo, folder, encodeURIComponent(agent).replaceAll(".", "%2e"));
}
