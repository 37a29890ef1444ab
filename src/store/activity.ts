import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { localPath, type Repo } from "../git/repo.ts";
import { readIfPresent, readJsonCache } from "../system/files.ts";

// What each agent of this clone did last, and how far it has read the chat. Neither is worth an event.

type Place = Pick<Repo, "commonDir">;

export interface LastActivity {
  at: number;
  isToolRunning: boolean;
}

/** Keeps the agent's task leases alive. */
export function noteActivity(repo: Place, agent: string, { isToolRunning = false } = {}): void {
  tryWrite(pathOf(repo, "activity", agent), JSON.stringify({ at: Date.now(), isToolRunning } satisfies LastActivity));
}

export function readActivity(repo: Place, agent: string): LastActivity | undefined {
  return readJsonCache(pathOf(repo, "activity", agent));
}

export function markRead(repo: Place, agent: string, message: string): void {
  tryWrite(pathOf(repo, "read", agent), message);
}

export function readMark(repo: Place, agent: string): string | undefined {
  return readIfPresent(pathOf(repo, "read", agent));
}

function pathOf(repo: Place, folder: string, agent: string): string {
  return localPath(repo as Repo, folder, encodeURIComponent(agent).replaceAll(".", "%2e"));
}

function tryWrite(path: string, content: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  } catch {
    // A sandbox may not allow it. Edits in the agent's worktree count as activity too.
  }
}
