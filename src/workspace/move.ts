import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { moveBranchWithFiles } from "../git/checked-out-branch.ts";
import type { Checkout } from "../git/checkout.ts";
import { undoHalfMove } from "../git/half-move.ts";
import { clearLocksUpTo } from "../git/locks.ts";
import { resolveRevision } from "../git/refs.ts";
import type { Repo } from "../git/repo.ts";
import { hintFor } from "../git/run.ts";
import { placeOf, type Worktree } from "../git/worktree-list.ts";
import { CollabError } from "../system/errors.ts";
import { readJsonCache, removeFile } from "../system/files.ts";
import { withCommitLocks } from "./commit-locks.ts";

interface Move {
  from: string | undefined;
  to: string;
}

/**
 * Moves a worktree's branch and its files, around uncommitted edits: forward or, where `branch` names it, anywhere.
 * Gives git's reason where a file is in the way.
 */
export function moveWorktree(repo: Repo, worktree: Worktree, to: string, branch?: string): Promise<string | undefined> {
  return withCommitLocks(repo, worktree, async () => {
    await undoInterruptedMove(repo, worktree);
    writeFileSync(movePath(worktree), JSON.stringify({ from: worktree.head, to } satisfies Move));
    const failure = await moveBranchWithFiles(placeOf(repo, worktree), to, branch);
    if (failure?.wasKilled) await clearLocksUpTo(repo, worktree, Date.now());
    if (failure && !failure.isRefusal) await undoInterruptedMove(repo, worktree);
    removeFile(movePath(worktree));
    if (!failure || failure.isRefusal) return failure?.reason;
    const reason = failure.wasKilled ? "git was killed" : failure.reason;
    throw new CollabError(`${worktree.path} could not be updated, and is as it was: ${reason}`, {
      hint: hintFor(reason) ?? "try again once that is mended",
    });
  });
}

/** Git writes the files before it moves the branch, so one that dies leaves what looks like uncommitted edits. */
export async function undoInterruptedMove(repo: Repo, worktree: Checkout): Promise<void> {
  const path = movePath(worktree);
  const move = readJsonCache<Move>(path);
  if (!move) return;
  const place = { ...placeOf(repo, worktree), gitDir: worktree.gitDir };
  const [head, to] = await Promise.all(["HEAD", `${move.to}^{commit}`].map((name) => resolveRevision(place, name)));
  if (to && head === move.from) await undoHalfMove(place, to, statSync(path).ctimeMs);
  removeFile(path);
}

function movePath({ gitDir }: Checkout): string {
  return join(gitDir, "collab-moving");
}
