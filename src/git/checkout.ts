import { posix } from "node:path";
import type { Repo } from "./repo.ts";
import { type GitOptions, git, gitFields, type Place } from "./run.ts";
import type { Worktree } from "./worktree-list.ts";

/** A worktree or a pooled checkout, wherever its HEAD is. */
export type Checkout = Pick<Worktree, "path" | "gitDir">;

// Settings of the user's under which a checkout would be partial, or an edited file would pass for unchanged.
const exact = [
  "core.sparseCheckout=false",
  "core.splitIndex=false",
  "core.ignoreStat=false",
  "core.trustctime=true",
  "core.checkStat=default",
  "core.logAllRefUpdates=false",
  "submodule.recurse=false",
].flatMap((setting) => ["-c", setting]);

const MAX_PATHSPECS = 100;

/** Registers a detached worktree, locked for that reason, and writes none of its files. */
export async function addEmptyWorktree(repo: Repo, path: string, commit: string, reason: string): Promise<void> {
  const flags = ["--quiet", "--detach", "--no-checkout", "--lock", "--reason", reason];
  await git(repo, [...exact, "worktree", "add", ...flags, "--", path, commit]);
}

/** Discards every edit to a tracked file. */
export async function forceCheckout(place: Place, commit: string, options?: GitOptions): Promise<void> {
  await git(place, [...exact, "checkout", "--quiet", "--detach", "--force", commit, "--"], options);
}

/** All that the index lacks, ignored or not. A folder that holds nothing tracked is one entry. */
export async function listUntracked(place: Place, indexFile?: string): Promise<string[]> {
  const env = indexFile ? { GIT_INDEX_FILE: indexFile } : {};
  const paths = await gitFields(place, [...exact, "ls-files", "-z", "--others", "--directory"], { env });
  return paths.map((path) => path.replace(/\/$/, ""));
}

/** The folders that lead to a tracked file, and "." for the top. */
export async function listTrackedFolders(place: Place, indexFile: string): Promise<string[]> {
  const folders = new Set(["."]);
  for (const path of await gitFields(place, [...exact, "ls-files", "-z"], { env: { GIT_INDEX_FILE: indexFile } }))
    for (let folder = posix.dirname(path); !folders.has(folder); folder = posix.dirname(folder)) folders.add(folder);
  return [...folders];
}

/** Removes what is untracked, ignored or not, but for `keep`. `suspects` spares git a walk of the whole tree. */
export async function removeUntracked(place: Place, keep: string[] = [], suspects: string[] = []): Promise<void> {
  const canName = suspects.length <= MAX_PATHSPECS && !suspects.some((path) => path.includes("\ufffd"));
  const spared = keep.map((path) => `--exclude=/${path.replace(/[\\*?[ ]/g, "\\$&")}`);
  await git(place, ["--literal-pathspecs", ...exact, "clean", "-ffdxq", ...spared, "--", ...(canName ? suspects : [])]);
}
