import { branchBeingRebased } from "../../git/reflog.ts";
import { swapRef } from "../../git/refs.ts";
import type { Repo } from "../../git/repo.ts";
import { listWorktrees } from "../../git/worktree-list.ts";
import { CollabError } from "../../system/errors.ts";
import { moveWorktree } from "../../workspace/move.ts";

/** Moves a branch from the very commit that was checked. Where it is checked out, its files follow, or nothing moves. */
export async function moveTarget(repo: Repo, target: string, from: string, to: string): Promise<void> {
  if (from === to) return;
  const worktrees = await listWorktrees(repo);
  const rebasing = worktrees.find(({ gitDir }) => branchBeingRebased(gitDir) === target);
  if (rebasing)
    throw new CollabError(`${target} is being rebased in ${rebasing.path}`, {
      hint: "end the rebase, then accept again",
    });
  const holder = worktrees.find(({ branch }) => branch === target);
  const isAtFrom = holder ? holder.head === from : await swapRef(repo, `refs/heads/${target}`, from, to);
  if (!isAtFrom)
    throw new CollabError(`${target} moved while the checks ran, so nothing landed`, {
      hint: "accept again, to check against its new tip",
    });
  const obstacle = holder && (await moveWorktree(repo, holder, to));
  if (!obstacle) return;
  throw new CollabError(`nothing landed, since files of yours in ${holder.path} are in the way:\n${obstacle}`, {
    hint: "commit, stash or move them, then accept again",
  });
}
