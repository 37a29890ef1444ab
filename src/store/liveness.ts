import { writeFileSync } from "node:fs";
import { localPath, type Repo } from "../git/repo.ts";
import { randomId } from "../model/ids.ts";
import { type Bell, openBell } from "../system/bell.ts";
import { isBeating, startHeartbeat } from "../system/heartbeat.ts";

/** A process's name in the claims that it makes. They lapse when it stops beating. */
export interface Holder {
  id: string;
  release(): void;
}

export function becomeHolder(repo: Repo, id = randomId("h")): Holder {
  return { id, release: startHeartbeat(localPath(repo, "live", id)) };
}

/** The heartbeat of an agent's live session. */
export function presenceOf(agent: string): string {
  return `agent-${agent}`;
}

export function isHolderAlive(repo: Repo, id: string): boolean {
  return isBeating(localPath(repo, "live", id));
}

/** Rings when events were added and, with `transcripts`, when a running turn did something. */
export function openJournalBell(repo: Repo, { transcripts = false } = {}): Bell {
  return openBell([localPath(repo, "bell"), ...(transcripts ? [localPath(repo, "transcripts")] : [])]);
}

export function ringJournalBell(repo: Repo): void {
  try {
    writeFileSync(localPath(repo, "bell", "rung"), "");
  } catch {
    // Whoever listens has made the folder.
  }
}
