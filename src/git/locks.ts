import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Repo } from "./repo.ts";
import { tryGit } from "./run.ts";
import { placeOf, type Worktree } from "./worktree-list.ts";

export const STALE_LOCK_MS = 5000;

/** Git holds a ref's lock for a moment only, and never removes one that a killed git left behind. */
export function clearStaleLock(path: string): void {
  if (Date.now() - lockedAt(path) >= STALE_LOCK_MS) rmSync(path, { force: true });
}

/** Removes the locks that a commit or a move takes in a worktree, if they were taken by then. Their git may still be ending. */
export async function clearLocksUpTo(repo: Repo, worktree: Worktree, time: number): Promise<void> {
  const branch = (await tryGit(placeOf(repo, worktree), ["symbolic-ref", "--quiet", "HEAD"])).stdout.trim();
  const own = ["index", "HEAD", "ORIG_HEAD", "AUTO_MERGE", "reftable/tables.list"].map((name) =>
    join(worktree.gitDir, name),
  );
  const shared = branch
    ? [branch, "packed-refs", "reftable/tables.list"].map((name) => join(repo.commonDir, name))
    : [];
  for (const path of [...own, ...shared].map((file) => `${file}.lock`)) {
    const isLeft = () => lockedAt(path) <= time;
    while (isLeft() && Math.abs(Date.now() - lockedAt(path)) < STALE_LOCK_MS) await sleep(50);
    if (isLeft()) rmSync(path, { force: true });
  }
}

/** Infinitely late where there is no lock. */
function lockedAt(path: string): number {
  try {
    return statSync(path).mtimeMs;
  } catch {
    return Number.POSITIVE_INFINITY;
  }
}
