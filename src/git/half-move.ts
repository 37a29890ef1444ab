import { lstatSync, rmdirSync, type Stats, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { codeOf } from "../system/errors.ts";
import { removeFile } from "../system/files.ts";
import { pathsBetween, stagedPaths } from "./changed-paths.ts";
import { git, gitFields, type Place, tryGit } from "./run.ts";

const MAX_FAILURES = 20;

type Here = Place & { gitDir: string };

/** A move of a checkout that git did not finish, and the time in which that git ran. */
export interface HalfMove {
  from: string;
  to: string;
  since: number;
  until: number;
}

/**
 * Takes back what that git wrote, and gives the files that cannot be restored. Nothing is lost that git does not have:
 * a file is touched only if it has no staged change, and is missing, exactly as in `to`, or was left empty by that git.
 */
export async function undoHalfMove(place: Here, move: HalfMove): Promise<string[]> {
  const paths = await pathsBetween(place, move.from, move.to);
  await undoIndex(place, move, paths);
  const staged = new Set(await stagedPaths(place, undefined));
  const arrived = await findMatching(place, move.to);
  const isGits = (path: string, stat: Stats) =>
    stat.ctimeMs >= move.since && (arrived.has(path) || (stat.size === 0 && stat.ctimeMs <= move.until));
  const unstaged = new Set(paths.filter((path) => !staged.has(path)));
  for (const path of unstaged) {
    const stat = statOf(join(place.cwd, path));
    if (typeof stat === "object" && !stat.isDirectory() && isGits(path, stat)) removeFile(join(place.cwd, path));
    removeEmptyFolders(place.cwd, dirname(path));
  }
  const findMissing = async () =>
    (await gitFields(place, ["ls-files", "-z", "--deleted"])).filter(
      (path) => unstaged.has(path) && statOf(join(place.cwd, path)) === "ENOENT",
    );
  // It writes over nothing. One file that fails can end it, so it goes on from the next.
  const failed = new Set<string>();
  for (let left = await findMissing(); left.length > 0 && failed.size < MAX_FAILURES; ) {
    await tryGit(place, ["checkout-index", "--quiet", "-z", "--stdin"], { input: `${left.join("\0")}\0` });
    const [first, ...rest] = (await findMissing()).filter((path) => !failed.has(path));
    if (first) failed.add(first);
    left = rest;
  }
  return findMissing();
}

/** Git writes the index whole, after the last file. Any other staged change is the user's. */
async function undoIndex(place: Here, { from, to, since }: HalfMove, paths: string[]): Promise<void> {
  const writtenAt = statSync(join(place.gitDir, "index"), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const behind = new Set(
    await gitFields(place, ["diff-index", "--cached", "-z", "--name-only", "--no-renames", to, "--"]),
  );
  const head = (await git(place, ["rev-parse", "HEAD"])).trim();
  if (head !== from || paths.length === 0 || writtenAt < since || paths.some((path) => behind.has(path))) return;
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

/** One may stand where a file was. */
function removeEmptyFolders(top: string, folder: string): void {
  for (let at = folder; at !== "."; at = dirname(at)) {
    try {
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
