import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { moveBranchWithFiles } from "../git/checked-out-branch.ts";
import type { Checkout } from "../git/checkout.ts";
import { undoHalfMove } from "../git/half-move.ts";
import { isAncestor } from "../git/history.ts";
import { clearLocksUpTo } from "../git/locks.ts";
import { resolveRevision } from "../git/refs.ts";
import type { Repo } from "../git/repo.ts";
import { hintFor } from "../git/run.ts";
import { placeOf, type Worktree } from "../git/worktree-list.ts";
import { CollabError } from "../system/errors.ts";
import { readJsonCache, removeFile } from "../system/files.ts";
import { isPresent } from "../system/folders.ts";
import { isCommitting, withCommitLocks } from "./commit-locks.ts";

interface Move {
  from: string | undefined;
  to: string;
}

/**
 * Moves a worktree's branch and its files, around uncommitted edits: forward or, where `branch` names it, anywhere.
 * Gives git's reason where a file is in the way.
 */
export function moveWorktree(repo: Repo, worktree: Worktree, to: string, branch?: string): Promise<string | undefined> {
  return withCommitLocks(repo, worktree, async (diedBy) => {
    await undoInterruptedMove(repo, worktree, diedBy);
    writeFileSync(movePath(worktree), JSON.stringify({ from: worktree.head, to } satisfies Move));
    const failure = await moveBranchWithFiles(placeOf(repo, worktree), to, branch);
    if (failure?.kind === "killed") await clearLocksUpTo(repo, worktree, Date.now());
    if (failure?.kind === "killed" || failure?.kind === "failed")
      await undoInterruptedMove(repo, worktree, Date.now() + 1, failure.reason);
    removeFile(movePath(worktree));
    if (!failure || failure.kind === "in-the-way") return failure?.reason;
    throw new CollabError(`${worktree.path} could not be updated, and is as it was: ${failure.reason}`, {
      hint: hintFor(failure.reason) ?? "try again once that is mended",
    });
  });
}

export function hasInterruptedMove(worktree: Checkout): boolean {
  return isPresent(movePath(worktree)) && !isCommitting(worktree);
}

export async function mendInterruptedMoves(repo: Repo, worktrees: Worktree[]): Promise<void> {
  for (const worktree of worktrees.filter(hasInterruptedMove))
    await withCommitLocks(repo, worktree, (diedBy) => undoInterruptedMove(repo, worktree, diedBy));
}

/** Git writes the files before it moves the branch, so one that dies leaves what looks like uncommitted edits. */
export async function undoInterruptedMove(repo: Repo, worktree: Checkout, until = 0, cause = ""): Promise<void> {
  const path = movePath(worktree);
  const move = readJsonCache<Move>(path);
  const place = { ...placeOf(repo, worktree), gitDir: worktree.gitDir };
  const ends = move ? ["HEAD", `${move.from}^{commit}`, `${move.to}^{commit}`] : [];
  const [head, from, to] = await Promise.all(ends.map((name) => resolveRevision(place, name)));
  if (head && from && to && !(await hasMoved(repo, { head, from, to }))) {
    const missing = await undoHalfMove(place, { from, to, since: statSync(path).ctimeMs, until });
    if (missing.length > 0) {
      const names = `${missing.slice(0, 5).join(", ")}${missing.length > 5 ? ", and more" : ""}`;
      throw new CollabError(
        `${worktree.path} could not be updated, and git cannot put back ${names}\n${cause}`.trim(),
        {
          hint: "`git checkout -- <file>` there shows why; try again once that is mended",
        },
      );
    }
  }
  removeFile(path);
}

/** Whether the move ended after all, or the checkout has gone elsewhere. Commits on top of `from` change nothing. */
async function hasMoved(repo: Repo, { head, from, to }: Record<"head" | "from" | "to", string>): Promise<boolean> {
  if (head === from) return false;
  if (!(await isAncestor(repo, from, head))) return true;
  return (await isAncestor(repo, to, head)) && !(await isAncestor(repo, to, from));
}

function movePath({ gitDir }: Checkout): string {
  return join(gitDir, "collab-moving");
}
