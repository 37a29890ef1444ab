import { existsSync } from "node:fs";
import { join } from "node:path";
import { readIfPresent, writeAtomically } from "../system/files.ts";
import { commitRecord } from "./records.ts";
import { gitError, gitLine, type Place, tryGit } from "./run.ts";

export type Merged = { tree: string } | { conflicts: string[] };

/** Merges two commits with no checkout. `base` takes the place of their merge-base. */
export async function mergeTrees(place: Place, ours: string, theirs: string, base?: string): Promise<Merged> {
  // Git 2.39 has no `--merge-base`; a stand-in for our side that descends from `base` alone does the same.
  const side = base ? await commitRecord(place, "Stand-in\n", undefined, base, `${ours}^{tree}`) : ours;
  const args = ["merge-tree", "--write-tree", "-z", "--name-only", "--no-messages", side, theirs];
  const result = await tryGit(place, args);
  const [tree = "", ...conflicts] = result.stdout.split("\0");
  // Exit code 1 stands for a conflict and for a bad revision alike.
  if (!/^[0-9a-f]{40,64}$/.test(tree)) throw gitError(args, result);
  return result.code === 0 ? { tree } : { conflicts: conflicts.filter(Boolean) };
}

/** A commit in the user's name, signed if their commits are. */
export async function commitTree(place: Place, tree: string, parents: string[], message: string): Promise<string> {
  const signs = (await tryGit(place, ["config", "--type=bool", "commit.gpgSign"])).stdout.trim() === "true";
  const args = [
    "-c",
    "i18n.commitEncoding=UTF-8",
    "commit-tree",
    ...(signs ? ["-S"] : []),
    ...parents.flatMap((parent) => ["-p", parent]),
    tree,
  ];
  return gitLine(place, args, { input: message });
}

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

export async function deleteBranchAt(place: Place, branch: string, commit: string): Promise<void> {
  await tryGit(place, ["update-ref", "-d", `refs/heads/${branch}`, commit]);
}

/** The branch that a rebase in this worktree will move when it ends. */
export function branchBeingRebased(gitDir: string): string | undefined {
  const name = ["rebase-merge", "rebase-apply"]
    .map((folder) => readIfPresent(join(gitDir, folder, "head-name")))
    .find(Boolean);
  return name?.trim().replace("refs/heads/", "");
}

async function reasonOf(place: Place, args: string[]): Promise<string | undefined> {
  const { code, stderr } = await tryGit(place, ["-c", "submodule.recurse=false", ...args], {
    env: { GIT_REFLOG_ACTION: "gitcollab" },
  });
  return code === 0
    ? undefined
    : stderr.replace(/^(error|fatal): |^(Please|Aborting).*\n?/gm, "").trim() || `git exited with ${code}`;
}
