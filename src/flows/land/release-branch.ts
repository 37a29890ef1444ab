import { deleteBranchAt } from "../../git/agent-worktree.ts";
import { moveCheckedOutBranch } from "../../git/checked-out-branch.ts";
import { agentWorktreePath } from "../../git/repo.ts";
import { listWorktrees, placeOf } from "../../git/worktree-list.ts";
import type { Change } from "../../model/change/change.ts";
import { isFolderInUse } from "../../system/folder-use.ts";
import { findOwner } from "../../workspace/owner.ts";
import { removeWorktree } from "../../workspace/worktrees.ts";
import type { Context } from "../context.ts";

/**
 * Makes an agent's branch ready for new work once its change has closed, if the branch is still at `from`. A worktree
 * that a run took for this change alone is removed. The person's own branches are never touched.
 */
export async function releaseBranch(
  context: Context,
  change: Change,
  { from, to }: { from: string; to: string },
): Promise<string | undefined> {
  const { repo } = context;
  const { branch } = change;
  const worktree = branch && (await listWorktrees(repo)).find((each) => each.branch === branch);
  const owner = worktree && findOwner(context, worktree);
  if (!branch || !worktree || !owner || worktree.head !== from) return undefined;
  const isTemporary = worktree.path !== agentWorktreePath(context, owner);
  if (isTemporary && !isFolderInUse(worktree.path) && (await removeWorktree(context, worktree))) {
    await deleteBranchAt(repo, branch, from);
    return undefined;
  }
  const obstacle = from === to ? undefined : await moveCheckedOutBranch(placeOf(repo, worktree), branch, to);
  return obstacle && `${branch} stays where it is, since ${owner} has uncommitted edits in the way`;
}
