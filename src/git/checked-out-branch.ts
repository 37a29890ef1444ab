import { existsSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "../system/files.ts";
import { gitError, gitLine, KILLED, type Place, tryGit } from "./run.ts";

export interface MoveFailure {
  reason: string;
  /** With the first two, git wrote nothing. */
  kind: "in-the-way" | "locked" | "killed" | "failed";
}

/** Moves the checked-out branch forward or, where `branch` names it, anywhere. Uncommitted edits stay. */
export async function moveBranchWithFiles(place: Place, to: string, branch?: string): Promise<MoveFailure | undefined> {
  const how = branch
    ? ["checkout", "--no-recurse-submodules", "--no-track", "-B", branch]
    : ["merge", "--ff-only", "--no-autostash", "--no-verify-signatures", "--no-squash"];
  const args = ["-c", "submodule.recurse=false", ...how, "--quiet", "--no-overwrite-ignore", to, "--"];
  const { code, stderr } = await tryGit(place, args, { env: { GIT_REFLOG_ACTION: "gitcollab" }, shielded: true });
  if (code === 0) return undefined;
  if (code === KILLED) return { kind: "killed", reason: "git was killed" };
  const reason = stderr.replace(/^(error|fatal): |^(Please|Aborting).*\n?/gm, "").trim() || `git exited with ${code}`;
  if (/index\.lock': File exists/.test(stderr)) return { kind: "locked", reason };
  const isInTheWay = /would (be|lose)|fast-forward|unmerged|not concluded|resolve your|not uptodate/.test(stderr);
  return { kind: isInTheWay ? "in-the-way" : "failed", reason };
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
