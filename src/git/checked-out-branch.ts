import { existsSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "../system/files.ts";
import { gitError, gitLine, type Place, tryGit } from "./run.ts";

/** Moves the checked-out branch forward, around uncommitted edits. Gives git's reason where a file is in the way. */
export async function fastForward(place: Place, commit: string): Promise<string | undefined> {
  const flags = [
    "--quiet",
    "--ff-only",
    "--no-overwrite-ignore",
    "--no-autostash",
    "--no-verify-signatures",
    "--no-squash",
  ];
  return reasonOf(place, ["merge", ...flags, commit]);
}

/** Moves the checked-out branch anywhere, keeping uncommitted edits. Gives git's reason where a file is in the way. */
export function moveCheckedOutBranch(place: Place, branch: string, commit: string): Promise<string | undefined> {
  return reasonOf(place, [
    "checkout",
    "--quiet",
    "--no-overwrite-ignore",
    "--no-recurse-submodules",
    "--no-track",
    "-B",
    branch,
    commit,
    "--",
  ]);
}

/** Merges a branch into a checkout, conflicts and all, and leaves that uncommitted. False if there is nothing to merge. */
export async function startMerge(place: Place, branch: string): Promise<boolean> {
  const mergeHead = await gitLine(place, ["rev-parse", "--path-format=absolute", "--git-path", "MERGE_HEAD"]);
  if (existsSync(mergeHead)) return true;
  const flags = ["--no-commit", "--no-ff", "--no-squash", "--no-autostash", "--no-verify-signatures"];
  const args = ["merge", ...flags, `refs/heads/${branch}`];
  const result = await tryGit(place, args);
  if (result.code !== 0 && !existsSync(mergeHead)) throw gitError(args, result);
  return existsSync(mergeHead);
}

/** Makes the next commit in a checkout a merge of `commit`, unless a later merge is under way there. */
export function resumeMerge(gitDir: string, commit: string): void {
  const mergeHead = join(gitDir, "MERGE_HEAD");
  if (!existsSync(mergeHead)) writeAtomically(mergeHead, `${commit}\n`);
}

/** The files of a commit that hold a marker from `startMerge` of this branch. */
export async function findConflictMarkers(place: Place, commit: string, branch: string): Promise<string[]> {
  const args = [
    "grep",
    "-z",
    "-l",
    "--no-color",
    "--full-name",
    "-F",
    "-e",
    `>>>>>>> refs/heads/${branch}`,
    commit,
    "--",
    ":/",
  ];
  const names = (await tryGit(place, args)).stdout.split("\0").filter(Boolean);
  return names.map((name) => name.slice(commit.length + 1));
}

async function reasonOf(place: Place, args: string[]): Promise<string | undefined> {
  const { code, stderr } = await tryGit(place, ["-c", "submodule.recurse=false", ...args], {
    env: { GIT_REFLOG_ACTION: "gitcollab" },
  });
  return code === 0
    ? undefined
    : stderr.replace(/^(error|fatal): |^(Please|Aborting).*\n?/gm, "").trim() || `git exited with ${code}`;
}
