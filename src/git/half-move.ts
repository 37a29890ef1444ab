import { lstatSync, type Stats } from "node:fs";
import { join } from "node:path";
import { removeFile } from "../system/files.ts";
import { pathsBetween } from "./changed-paths.ts";
import { git, gitFields, type Place, tryGit } from "./run.ts";

/**
 * Takes back what a git wrote that died while it moved a checkout from HEAD to `to`. Only a file that was written
 * `since` then, and is empty or exactly as `to` has it, is touched, so nothing is lost that git does not have.
 */
export async function undoHalfMove(place: Place & { gitDir: string }, to: string, since: number): Promise<void> {
  const paths = await pathsBetween(place, "HEAD", to);
  const arrived = await findMatching(place, to);
  const undone = paths.filter((path) => {
    const stat = statOf(join(place.cwd, path));
    if (!stat) return true;
    const isGits = !stat.isDirectory() && stat.ctimeMs >= since && (stat.size === 0 || arrived.has(path));
    return isGits && removeFile(join(place.cwd, path));
  });
  if (undone.length === 0) return;
  const input = `${undone.join("\0")}\0`;
  const fromInput = ["--pathspec-from-file=-", "--pathspec-file-nul"];
  await git(place, ["--literal-pathspecs", "reset", "--quiet", ...fromInput, "HEAD"], { input });
  // It writes over nothing, and fails for the paths that HEAD lacks.
  await tryGit(place, ["checkout-index", "--quiet", "--index", "-z", "--stdin"], { input });
}

/** The files of a commit that the checkout has just so. */
async function findMatching(place: Place & { gitDir: string }, commit: string): Promise<Set<string>> {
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

function statOf(path: string): Stats | undefined {
  try {
    return lstatSync(path);
  } catch {
    return undefined;
  }
}
