import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Checkout } from "./checkout.ts";
import { ADDING } from "./half-added.ts";
import { isAncestor } from "./history.ts";
import { readBranch } from "./refs.ts";
import type { Repo } from "./repo.ts";
import { git, type Place, tryGit } from "./run.ts";
import { placeOf } from "./worktree-list.ts";

/** Checks out the branch, which is made at `start` if it is new. On failure neither is left behind. */
export async function createWorktree(repo: Repo, path: string, branch: string, start: string): Promise<void> {
  const isNew = !(await readBranch(repo, branch));
  const args = isNew ? ["--no-track", "-b", branch, "--", path, start] : ["--", path, branch];
  try {
    await git(repo, ["worktree", "add", "--quiet", "--lock", "--reason", ADDING, ...args]);
    await git(repo, ["worktree", "unlock", "--", path]);
  } catch (error) {
    if (isNew) await deleteBranch(repo, branch);
    throw error;
  }
}

/** Deletes the folder with all that is in it. Git refuses a locked worktree. */
export async function deleteWorktree(repo: Repo, path: string): Promise<void> {
  // Without --force, git refuses every worktree that has a submodule.
  await git({ ...repo, cwd: repo.commonDir }, ["worktree", "remove", "--force", "--", path]);
}

/** Brings back a deleted folder from its git dir, which still holds its HEAD, its index and its submodules. */
export async function restoreWorktree(repo: Repo, checkout: Checkout): Promise<void> {
  const place = placeOf(repo, checkout);
  mkdirSync(checkout.path, { recursive: true });
  try {
    linkWorktree(checkout);
    if (!existsSync(join(checkout.gitDir, "index"))) await git(place, ["read-tree", "HEAD"]);
    await git(place, ["checkout-index", "--all", "--index"]);
  } catch (error) {
    rmSync(checkout.path, { recursive: true, force: true });
    throw error;
  }
}

/** Ties one folder to its git dir. `git worktree repair` would also rewrite the links of every other worktree. */
export function linkWorktree({ path, gitDir }: Checkout): void {
  writeFileSync(join(path, ".git"), `gitdir: ${gitDir}\n`);
  writeFileSync(join(gitDir, "gitdir"), `${join(path, ".git")}\n`);
}

/** Deletes the branch if the base has all its commits and nothing has it checked out. */
export async function deleteBranchIfMerged(repo: Repo, branch: string, base: string): Promise<boolean> {
  return (await isAncestor(repo, `refs/heads/${branch}`, `refs/heads/${base}`)) && deleteBranch(repo, branch);
}

export async function deleteBranchAt(place: Place, branch: string, commit: string): Promise<void> {
  await tryGit(place, ["update-ref", "-d", `refs/heads/${branch}`, commit]);
}

async function deleteBranch(repo: Repo, branch: string): Promise<boolean> {
  return (await tryGit(repo, ["branch", "-D", "--", branch])).code === 0;
}
