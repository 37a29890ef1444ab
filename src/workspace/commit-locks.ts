import { statSync } from "node:fs";
import { join } from "node:path";
import type { Checkout } from "../git/checkout.ts";
import { clearLocksUpTo } from "../git/locks.ts";
import type { Repo } from "../git/repo.ts";
import { BEAT_MS, isBeating, startHeartbeat } from "../system/heartbeat.ts";

/**
 * Runs work that makes git lock a worktree. If such work died before, the locks from its time are removed first. Any
 * other lock may be the user's, as while an editor is open, and stays.
 */
export async function withCommitLocks<T>(repo: Repo, worktree: Checkout, work: () => Promise<T>): Promise<T> {
  const path = join(worktree.gitDir, "collab-committing");
  const lastBeat = statSync(path, { throwIfNoEntry: false })?.mtimeMs;
  if (lastBeat && !isBeating(path)) await clearLocksUpTo(repo, worktree, lastBeat + 2 * BEAT_MS);
  const stopBeating = startHeartbeat(path);
  return work().finally(stopBeating);
}
