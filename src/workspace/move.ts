import { statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathsBetween, stagedPaths } from "../git/changed-paths.ts";
import { moveBranchWithFiles } from "../git/checked-out-branch.ts";
import type { Checkout } from "../git/checkout.ts";
import { type Here, removeWritten, restoreMissing, undoIndex } from "../git/half-move.ts";
import { isAncestor } from "../git/history.ts";
import { clearLocksUpTo } from "../git/locks.ts";
import { resolveRevision } from "../git/refs.ts";
import type { Repo } from "../git/repo.ts";
import { adviceFor } from "../git/run.ts";
import { placeOf, type Worktree } from "../git/worktree-list.ts";
import { CollabError } from "../system/errors.ts";
import { readJsonCache, removeFile, writeAtomically } from "../system/files.ts";
import { isPresent } from "../system/folders.ts";
import { isCommitting, withCommitLocks } from "./commit-locks.ts";

interface Move {
  from: string | undefined;
  to: string;
  /** Once it has been taken back: the files that git could not put back then. */
  missing?: string[];
}

interface Ending {
  /** By when its git had ended. What was written later is the user's. */
  until?: number;
  /** Where it has only just failed: why, and what was staged before it began. */
  failed?: { reason: string; staged: string[] };
}

/**
 * Moves a worktree's branch and its files, around uncommitted edits: forward or, where `branch` names it, anywhere.
 * Gives git's reason where a file is in the way.
 */
export function moveWorktree(repo: Repo, worktree: Worktree, to: string, branch?: string): Promise<string | undefined> {
  return withCommitLocks(repo, worktree, async (until) => {
    await undoInterruptedMove(repo, worktree, { until });
    const place = placeOf(repo, worktree);
    const staged = worktree.head ? await stagedPaths(place, undefined) : [];
    writeAtomically(movePath(worktree), JSON.stringify({ from: worktree.head, to } satisfies Move));
    const failure = await moveBranchWithFiles(place, to, branch);
    if (failure?.kind === "killed") await clearLocksUpTo(repo, worktree, Date.now());
    if (failure?.kind === "killed" || failure?.kind === "failed")
      await undoInterruptedMove(repo, worktree, { until: Date.now() + 1, failed: { reason: failure.reason, staged } });
    removeFile(movePath(worktree));
    if (!failure || failure.kind === "in-the-way") return failure?.reason;
    throw new CollabError(
      `${worktree.path} could not be updated, and is as it was: ${failure.reason}`,
      adviceFor(failure.reason) ?? { hint: "try again once that is mended" },
    );
  });
}

export function hasInterruptedMove(worktree: Checkout): boolean {
  return isPresent(movePath(worktree)) && !isCommitting(worktree);
}

/** Resolves once no other process is moving the worktree. */
export async function awaitMove(worktree: Pick<Checkout, "gitDir">): Promise<void> {
  while (isPresent(movePath(worktree)) && isCommitting(worktree)) await sleep(20);
}

/** Git writes the files before it moves the branch, so one that dies leaves what looks like uncommitted edits. */
export async function undoInterruptedMove(repo: Repo, worktree: Checkout, ending: Ending): Promise<void> {
  const path = movePath(worktree);
  const move = readJsonCache<Move>(path);
  const place = { ...placeOf(repo, worktree), gitDir: worktree.gitDir };
  const missing = move ? await restoreMissing(place, move.missing ?? (await takeBack(place, move, ending))) : [];
  if (!move || missing.length === 0) return void removeFile(path);
  writeAtomically(path, JSON.stringify({ ...move, missing } satisfies Move));
  const names = `${missing.slice(0, 5).join(", ")}${missing.length > 5 ? ", and more" : ""}`;
  throw new CollabError(
    `${worktree.path} could not be updated, and git cannot put back ${names}\n${ending.failed?.reason ?? ""}`.trim(),
    { hint: "`git checkout -- <file>` there shows why; try again once that is mended" },
  );
}

/** Gives the paths that may now be missing. There are none where the move ended after all, or HEAD has gone elsewhere. */
async function takeBack(place: Here, move: Move, { until = 0, failed }: Ending): Promise<string[]> {
  const ends = ["HEAD", `${move.from}^{commit}`, `${move.to}^{commit}`];
  const [head, from, to] = await Promise.all(ends.map((name) => resolveRevision(place, name)));
  if (!head || !from || !to || !(await isAncestor(place, from, head))) return [];
  if ((await isAncestor(place, to, head)) && !(await isAncestor(place, to, from))) return [];
  const half = { to, paths: await pathsBetween(place, from, to), since: statSync(movePath(place)).ctimeMs, until };
  // Later, an index that matches `to` may be the user's own merge.
  if (failed && head === from) await undoIndex(place, half, failed.staged);
  return removeWritten(place, half);
}

function movePath({ gitDir }: { gitDir: string }): string {
  return join(gitDir, "collab-moving");
}
