import type { Worktree } from "../../git/worktree-list.ts";
import { messageOf } from "../../system/errors.ts";
import { withCommitLocks } from "../../workspace/commit-locks.ts";
import { hasInterruptedMove, undoInterruptedMove } from "../../workspace/move.ts";
import type { Context } from "../context.ts";

/** Takes back what a killed git has left in any of these. A failure holds up no other work. */
export async function mendInterruptedMoves({ repo, progress }: Context, worktrees: Worktree[]): Promise<void> {
  for (const worktree of worktrees.filter(hasInterruptedMove)) {
    await withCommitLocks(repo, worktree, (until) => undoInterruptedMove(repo, worktree, { until })).then(
      () => progress(`note: an update of ${worktree.path} was cut short, and what was left of it is taken back`),
      (error) => progress(`warning: ${messageOf(error)}`),
    );
  }
}
