import { isRebasing } from "../../git/reflog.ts";
import { readBranch } from "../../git/refs.ts";
import type { Repo } from "../../git/repo.ts";
import type { Worktree } from "../../git/worktree-list.ts";
import type { Env } from "../../system/env.ts";
import { readSlips, type Slip } from "../../workspace/marker.ts";

/** A place to look for a handoff, with the variables of whoever made one there. */
export interface Sighting {
  worktree: Worktree;
  marker?: Env;
}

/**
 * Each worktree as it was at a handoff that it has since been switched away from, as by `git commit && git switch`.
 * `slips` are all that were read, and can go once the survey is stored.
 */
export async function findLeftBehind(repo: Repo, worktrees: Worktree[]): Promise<{ left: Sighting[]; slips: Slip[] }> {
  const [left, slips]: [Sighting[], Slip[]] = [[], []];
  for (const worktree of worktrees) {
    for (const slip of readSlips(worktree.gitDir)) {
      if (isRebasing(worktree.gitDir)) break;
      slips.push(slip);
      const { branch, marker } = slip;
      const head = branch ? await readBranch(repo, branch) : slip.commit;
      if (head && (head !== worktree.head || branch !== worktree.branch))
        left.push({ worktree: { ...worktree, branch, head }, marker });
    }
  }
  return { left, slips };
}
