import { existsSync } from "node:fs";
import { readIfPresent, under } from "../system/files.ts";
import { type Place, tryGit } from "./run.ts";

export interface ReflogEntry {
  commit: string;
  /** Such as `commit (amend)`, `cherry-pick` or `rebase (pick)`. */
  action: string;
  subject: string;
}

const MAX_ENTRIES = 500;
const rebaseFolders = ["rebase-merge", "rebase-apply"];

/** How a worktree's HEAD has moved, newest first. Empty where no reflog is kept. */
export async function readReflog(place: Place): Promise<ReflogEntry[]> {
  const lines = readReflogFile(place) ?? (await askForReflog(place));
  return lines.flatMap((line) => {
    const [, commit, action = "", subject = ""] = /^(\w+) (.*?)(?:: (.*))?$/s.exec(line) ?? [];
    return commit ? { commit, action, subject } : [];
  });
}

export function isRebasing(gitDir: string): boolean {
  return rebaseFolders.some((folder) => existsSync(under(gitDir, folder)));
}

/** It is on the way from a commit to its reviewer, so git is asked only where there is no such file, as with reftable. */
function readReflogFile({ gitDir }: Place): string[] | undefined {
  const lines = gitDir ? readIfPresent(under(gitDir, "logs", "HEAD"))?.split("\n") : undefined;
  return lines
    ?.slice(-MAX_ENTRIES - 1)
    .map((line) => line.replace(/^\w+ (\w+) [^\t]*\t?/, "$1 "))
    .reverse();
}

async function askForReflog(place: Place): Promise<string[]> {
  const flags = ["--walk-reflogs", "--no-show-signature", "--encoding=UTF-8", "--format=%H %gs", `-${MAX_ENTRIES}`];
  return (await tryGit(place, ["log", ...flags, "HEAD", "--"])).stdout.split("\n");
}

/** The branch that a rebase in this worktree will move when it ends. */
export function branchBeingRebased(gitDir: string): string | undefined {
  const name = rebaseFolders.map((folder) => readIfPresent(under(gitDir, folder, "head-name"))).find(Boolean);
  return name?.trim().replace("refs/heads/", "");
}
