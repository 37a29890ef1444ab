import { statSync } from "node:fs";
import { join } from "node:path";
import type { Checkout } from "../git/checkout.ts";
import { clearLocksUpTo } from "../git/locks.ts";
import type { Repo } from "../git/repo.ts";
import { BEAT_MS, isBeating, startHeartbeat } from "../system/heartbeat.ts";

/**
 * Runs work that makes git lock a worktree. If such work died before, the locks from its time are removed first. Any
 * other lock may be the user's, as while an editor is open, and stays. `work` is told by when it had died.
 */
export async function withCommitLocks<T>(
  repo: Repo,
  worktree: Checkout,
  work: (diedBy?: number) => Promise<T>,
): Promise<T> {
  const path = beatPath(worktree);
  const lastBeat = statSync(path, { throwIfNoEntry: false })?.mtimeMs;
  const diedBy = lastBeat && !isBeating(path) ? lastBeat + 2 * BEAT_MS : undefined;
  if (diedBy) await clearLocksUpTo(repo, worktree, diedBy);
  const stopBeating = startHeartbeat(path);
  return work(diedBy).finally(stopBeating);
}

export function isCommitting(worktree: Pick<Checkout, "gitDir">): boolean {
  return isBeating(beatPath(worktree));
}

function beatPath({ gitDir }: Pick<Checkout, "gitDir">): string {
  return join(gitDir, "collab-committing");
}
