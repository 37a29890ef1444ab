import { deleteBranchAt } from "../../git/agent-worktree.ts";
import { agentWorktreePath } from "../../git/repo.ts";
import { listWorktrees } from "../../git/worktree-list.ts";
import type { Change } from "../../model/change/change.ts";
import { short } from "../../model/ids.ts";
import { messageOf } from "../../system/errors.ts";
import { isFolderInUse } from "../../system/folder-use.ts";
import { moveWorktree } from "../../workspace/move.ts";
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
  if (from === to) return undefined;
  // The change has closed all the same, so a failure here is only a note.
  const obstacle = await moveWorktree(repo, worktree, to, branch).then(
    (reason) => reason && `${owner} has uncommitted edits in the way`,
    messageOf,
  );
  const remedy = `to move it later: \`git reset --keep ${short(to)}\` in ${worktree.path}`;
  return obstacle && `${branch} stays where it is, since ${obstacle}\n${remedy}`;
}
