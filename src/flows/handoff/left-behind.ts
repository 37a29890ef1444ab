import { readRefsUnder } from "../../git/ref-list.ts";
import { isRebasing } from "../../git/reflog.ts";
import { readBranch } from "../../git/refs.ts";
import type { Repo } from "../../git/repo.ts";
import { listLinkedGitDirs, type Worktree } from "../../git/worktree-list.ts";
import type { Env } from "../../system/env.ts";
import { readSlips, type Slip } from "../../workspace/marker.ts";

/** A place to look for a handoff, with the variables of whoever made one there. */
export interface Sighting {
  worktree: Worktree;
  marker?: Env;
}

/** Read them before the worktrees are listed, so that no slip is of a commit that the listing lacks. */
export function readAllSlips(repo: Repo): Slip[] {
  return [repo.commonDir, ...listLinkedGitDirs(repo)].flatMap(readSlips).filter(({ gitDir }) => !isRebasing(gitDir));
}

/** Each worktree as it was at a handoff that it has since been switched away from, as by `git commit && git switch`. */
export async function findLeftBehind(repo: Repo, slips: Slip[], worktrees: Worktree[]): Promise<Sighting[]> {
  const left: Sighting[] = [];
  for (const { gitDir, branch, commit, marker } of slips) {
    const worktree = worktrees.find((each) => each.gitDir === gitDir);
    if (!worktree || (branch === worktree.branch && (branch || commit === worktree.head))) continue;
    const now = branch && (await followBranch(repo, branch, commit));
    // Deleting the branch takes the handoff back.
    if (branch && !now) continue;
    const head = now ? (worktrees.find((each) => each.branch === now)?.head ?? (await readBranch(repo, now))) : commit;
    left.push({ worktree: { ...worktree, branch: now, head }, marker });
  }
  return left;
}

/** The branch, under the name that it has now. */
async function followBranch(repo: Repo, branch: string, commit: string): Promise<string | undefined> {
  if (await readBranch(repo, branch)) return branch;
  return [...(await readRefsUnder(repo, "refs/heads/"))].find(([, tip]) => tip === commit)?.[0];
}
