import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { readIfPresent, under } from "../system/files.ts";

// Starting git costs a tenth of a command's time. For the usual repository, two of its answers are in a few small
// files. For any other layout git is asked.

export interface GitDirs {
  /** Nothing inside the git dir itself. */
  top?: string;
  ownGitDir: string;
  commonDir: string;
}

const unusual = /^\s*(bare\s*=\s*(?!false)\S|worktree(config)?\s*=|refstorage\s*=)/im;

/** A checkout with a `.git` folder and refs in files, which this user has set gitcollab up in. */
export function isPlain(commonDir: string): boolean {
  if (basename(commonDir) !== ".git") return false;
  const approved = statSync(under(commonDir, "collab", "config.json"), { throwIfNoEntry: false });
  return (
    approved !== undefined &&
    approved.uid === process.getuid?.() &&
    !unusual.test(readIfPresent(under(commonDir, "config")) ?? "bare = true")
  );
}

export function findPlainGitDirs(cwd: string): GitDirs | undefined {
  const found = guessGitDirs(cwd);
  return found && isPlain(found.commonDir) ? found : undefined;
}

/** Where the nearest `.git` points, whatever the layout. */
export function guessGitDirs(cwd: string): GitDirs | undefined {
  try {
    for (let folder = realpathSync.native(cwd); folder !== dirname(folder); folder = dirname(folder)) {
      const found = gitDirsAt(folder);
      if (found) return found;
    }
  } catch {
    // Git says better what is wrong.
  }
  return undefined;
}

/** Nothing where the branch is packed, has no commit yet, or is a name for another. */
export function readPlainHead(commonDir: string, gitDir: string): { head: string; branch?: string } | undefined {
  const text = readIfPresent(under(gitDir, "HEAD"))?.trimEnd() ?? "";
  const branch = /^ref: refs\/heads\/(.+)$/.exec(text)?.[1];
  const head = branch ? readLooseRef(commonDir, `refs/heads/${branch}`) : objectIdIn(text);
  return head ? { head, branch } : undefined;
}

export function readLooseRef(commonDir: string, ref: string): string | undefined {
  return objectIdIn(readIfPresent(under(commonDir, ref)) ?? "");
}

function objectIdIn(text: string): string | undefined {
  // A worktree that git is still adding has a HEAD of zeros.
  return /^(?!0+\b)([0-9a-f]{40,64})\s*$/.exec(text)?.[1];
}

function gitDirsAt(folder: string): GitDirs | undefined {
  const dotGit = join(folder, ".git");
  const stat = statSync(dotGit, { throwIfNoEntry: false });
  if (!stat) return isGitDir(folder) ? { ownGitDir: folder, commonDir: folder } : undefined;
  const link = stat.isFile() ? readIfPresent(dotGit)?.replace("gitdir: ", "").trimEnd() : undefined;
  const ownGitDir = realpathSync.native(resolve(folder, link ?? dotGit));
  return {
    top: folder,
    ownGitDir,
    commonDir: resolve(ownGitDir, readIfPresent(join(ownGitDir, "commondir"))?.trimEnd() ?? "."),
  };
}

function isGitDir(folder: string): boolean {
  return existsSync(join(folder, "HEAD")) && existsSync(join(folder, "objects"));
}
