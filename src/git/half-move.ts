import { lstatSync, rmdirSync, type Stats, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { codeOf } from "../system/errors.ts";
import { removeFile } from "../system/files.ts";
import { stagedPaths } from "./changed-paths.ts";
import { git, gitFields, type Place, tryGit } from "./run.ts";

const MAX_FAILURES = 20;

export type Here = Place & { gitDir: string };

/** A move of a checkout that git did not finish, and the time in which that git ran. */
export interface HalfMove {
  to: string;
  /** Those that it changes. */
  paths: string[];
  since: number;
  until: number;
}

/**
 * Removes the files that this git wrote: those of its time that are empty or exactly as in `to`, so that nothing is lost
 * which git does not have. Gives all paths of the move, but for those with a staged change, which are the user's.
 */
export async function removeWritten(place: Here, { to, since, until, ...move }: HalfMove): Promise<string[]> {
  const staged = new Set(await stagedPaths(place, undefined));
  const paths = move.paths.filter((path) => !staged.has(path));
  const arrived = await findMatching(place, to);
  for (const path of paths) {
    const stat = statOf(join(place.cwd, path));
    const isOfItsTime =
      typeof stat === "object" && !stat.isDirectory() && stat.ctimeMs >= since && stat.ctimeMs <= until;
    if (isOfItsTime && (arrived.has(path) || stat.size === 0)) removeFile(join(place.cwd, path));
    removeEmptyFolders(place.cwd, dirname(path), since);
  }
  return paths;
}

/** Writes those of these files that the index has and the checkout lacks, over nothing. Gives those that it cannot. */
export async function restoreMissing(place: Here, paths: string[]): Promise<string[]> {
  const wanted = new Set(paths);
  const findMissing = async () =>
    (await gitFields(place, ["ls-files", "-z", "--deleted"])).filter(
      (path) => wanted.has(path) && statOf(join(place.cwd, path)) === "ENOENT",
    );
  // One file that fails can end git, so it goes on from the next.
  const failed = new Set<string>();
  for (let left = await findMissing(); left.length > 0 && failed.size < MAX_FAILURES; ) {
    await tryGit(place, ["checkout-index", "--quiet", "-z", "--stdin"], { input: `${left.join("\0")}\0` });
    const [first, ...rest] = (await findMissing()).filter((path) => !failed.has(path));
    if (first) failed.add(first);
    left = rest;
  }
  return findMissing();
}

/** Git writes the index whole, after the last file and before it moves the branch. What was staged before stays. */
export async function undoIndex(place: Here, { to, since, ...move }: HalfMove, stagedBefore: string[]): Promise<void> {
  const staged = new Set(stagedBefore);
  const paths = move.paths.filter((path) => !staged.has(path));
  const writtenAt = statSync(join(place.gitDir, "index"), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const behind = new Set(
    await gitFields(place, ["diff-index", "--cached", "-z", "--name-only", "--no-renames", to, "--"]),
  );
  if (paths.length === 0 || writtenAt < since || paths.some((path) => behind.has(path))) return;
  const args = ["--literal-pathspecs", "reset", "--quiet", "--pathspec-from-file=-", "--pathspec-file-nul", "HEAD"];
  await git(place, args, { input: `${paths.join("\0")}\0` });
}

/** The files of a commit that the checkout has just so. */
async function findMatching(place: Here, commit: string): Promise<Set<string>> {
  const env = { GIT_INDEX_FILE: join(place.gitDir, `collab-index-${process.pid}`) };
  try {
    await git(place, ["read-tree", "--no-sparse-checkout", commit], { env });
    await tryGit(place, ["update-index", "-q", "--refresh"], { env });
    const differing = new Set(await gitFields(place, ["diff-files", "-z", "--name-only"], { env }));
    const entries = await gitFields(place, ["ls-files", "-z", "-v"], { env });
    // Under any other letter, git has not looked at the file.
    const compared = entries.filter((entry) => entry.startsWith("H ")).map((entry) => entry.slice(2));
    return new Set(compared.filter((path) => !differing.has(path)));
  } finally {
    removeFile(env.GIT_INDEX_FILE);
  }
}

/** One may stand where a file was. Older ones are the user's, and where no birth time is kept it reads 0. */
function removeEmptyFolders(top: string, folder: string, since: number): void {
  for (let at = folder; at !== "."; at = dirname(at)) {
    try {
      if ((lstatSync(join(top, at)).birthtimeMs || since) < since) return;
      rmdirSync(join(top, at));
    } catch (error) {
      if (codeOf(error) !== "ENOENT") return;
    }
  }
}

function statOf(path: string): Stats | string | undefined {
  try {
    return lstatSync(path);
  } catch (error) {
    return codeOf(error);
  }
}
