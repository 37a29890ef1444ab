import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Place, tryGit } from "./run.ts";

export interface ReflogEntry {
  commit: string;
  /** Such as `commit (amend)`, `cherry-pick` or `rebase (pick)`. */
  action: string;
  subject: string;
}

const MAX_ENTRIES = 500;

/** How a worktree's HEAD has moved, newest first. Empty where no reflog is kept. */
export async function readReflog(place: Place): Promise<ReflogEntry[]> {
  const args = [
    "log",
    "--walk-reflogs",
    "--no-show-signature",
    "--encoding=UTF-8",
    "--format=%H %gs",
    `-${MAX_ENTRIES}`,
    "HEAD",
    "--",
  ];
  const { stdout } = await tryGit(place, args);
  return [...stdout.matchAll(/^(\w+) (.*?)(?:: (.*))?$/gm)].map(([, commit = "", action = "", subject = ""]) => ({
    commit,
    action,
    subject,
  }));
}

export function isRebasing(gitDir: string): boolean {
  return existsSync(join(gitDir, "rebase-merge")) || existsSync(join(gitDir, "rebase-apply"));
}
