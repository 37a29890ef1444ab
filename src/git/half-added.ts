import { existsSync, lstatSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { readIfPresent, removeFile } from "../system/files.ts";
import { isPresent, listFolder, removeIfEmpty, removeTree } from "../system/folders.ts";
import { withLock } from "../system/lock.ts";
import { listIndex } from "./file-lists.ts";
import { localPath, type Repo } from "./repo.ts";
import { git, tryGit } from "./run.ts";
import { listLinkedGitDirs, placeOf } from "./worktree-list.ts";

/** The reasons of the lock that a worktree has until it is whole. */
export const ADDING = "gitcollab is adding it";
export const ADDING_TO_POOL = "gitcollab is adding it to its pool";

/** Git fails on reading the git dir of a worktree that another git is just adding. */
export function whileAdding<T>(repo: Repo, work: () => Promise<T>): Promise<T> {
  return withLock(localPath(repo, "locks", "add-review"), work);
}

/** Until then, one without a HEAD makes `git fsck` fail. */
export async function settleInterruptedAdds(repo: Repo): Promise<void> {
  const lockedFor = (reason: string) =>
    listLinkedGitDirs(repo).filter((gitDir) => readIfPresent(join(gitDir, "locked"))?.trim() === reason);
  if (lockedFor(ADDING).length + lockedFor(ADDING_TO_POOL).length === 0) return;
  await whileAdding(repo, async () => {
    lockedFor(ADDING_TO_POOL).forEach(forgetWorktree);
    for (const gitDir of lockedFor(ADDING)) await settleHalfAdded(repo, gitDir);
  });
}

/** Git passes over a git dir that names no worktree, so a kill leaves no broken one. */
export function forgetWorktree(gitDir: string): void {
  removeFile(join(gitDir, "gitdir"));
  removeTree(gitDir);
}

/** Finishes a worktree whose git was killed, or forgets it if it has no HEAD yet. No file with content is touched. */
async function settleHalfAdded(repo: Repo, gitDir: string): Promise<void> {
  const link = readIfPresent(join(gitDir, "gitdir"))?.trimEnd();
  const path = link && dirname(resolve(gitDir, link));
  const head = await tryGit({ ...repo, gitDir }, ["rev-parse", "--quiet", "--verify", "HEAD^{commit}"]);
  if (!path || head.code !== 0) {
    if (path && String(listFolder(path)) === ".git") removeFile(join(path, ".git"));
    if (path) removeIfEmpty(path);
    return forgetWorktree(gitDir);
  }
  const filling = join(gitDir, "collab-filling");
  for (const name of listFolder(gitDir)) if (name.endsWith(".lock")) removeFile(join(gitDir, name));
  if (existsSync(path) && (!existsSync(join(gitDir, "index")) || existsSync(filling))) {
    writeFileSync(filling, "");
    const place = placeOf(repo, { path, gitDir });
    await git(place, ["read-tree", "HEAD"]);
    // Git makes a file before it writes to it.
    for (const entry of await listIndex(place))
      if (isEmptyFile(join(path, entry.path))) removeFile(join(path, entry.path));
    await tryGit(place, ["checkout-index", "--all", "--quiet", "--index"]);
  }
  removeFile(filling);
  removeFile(join(gitDir, "locked"));
}

function isEmptyFile(path: string): boolean {
  return isPresent(path) && lstatSync(path).isFile() && lstatSync(path).size === 0;
}
