import { existsSync, readdirSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { readIfPresent, under } from "../system/files.ts";
import { isPlain, readPlainHead } from "./plain-layout.ts";
import type { Repo } from "./repo.ts";
import { git, type Place } from "./run.ts";

export interface Worktree {
  path: string;
  /** Found from the repository's side, so it holds whatever the worktree's `.git` file says. */
  gitDir: string;
  /** Nothing before the first commit. */
  head?: string;
  /** Nothing while HEAD is detached. */
  branch?: string;
}

/** Every checkout that exists on disk, the person's own first. */
export async function listWorktrees(repo: Repo): Promise<Worktree[]> {
  const gitDirs = linkedGitDirs(repo);
  const plain = isPlain(repo.commonDir) && readWorktrees(repo, gitDirs);
  if (plain) return plain;
  const listing = await git(repo, ["worktree", "list", "--porcelain", "-z"]);
  return listing.split("\0\0").flatMap((entry, index) => {
    const lines = entry.split("\0");
    const field = (name: string) => lines.find((line) => line.startsWith(name))?.slice(name.length);
    const path = index === 0 ? repo.home : field("worktree ");
    const gitDir = index === 0 ? repo.commonDir : gitDirs.get(path ?? "");
    if (!path || !gitDir || path === gitDir || lines.includes("bare") || !existsSync(path)) return [];
    const head = field("HEAD ");
    return [{ path, gitDir, head: /[^0]/.test(head ?? "") ? head : undefined, branch: field("branch refs/heads/") }];
  });
}

export function placeOf(repo: Repo, worktree: Pick<Worktree, "path" | "gitDir">): Place {
  return { cwd: worktree.path, gitDir: worktree.gitDir, env: repo.env };
}

/** The git dir of each linked worktree, by the worktree's path. Starts no git. */
export function linkedGitDirs(repo: Repo): Map<string, string> {
  const found = new Map<string, string>();
  for (const gitDir of listLinkedGitDirs(repo)) {
    const link = readIfPresent(under(gitDir, "gitdir"));
    if (link) found.set(dirname(resolve(gitDir, link.trimEnd())), gitDir);
  }
  return found;
}

export function listLinkedGitDirs({ commonDir }: Repo): string[] {
  const folder = under(commonDir, "worktrees");
  return existsSync(folder) ? readdirSync(folder).map((name) => under(folder, name)) : [];
}

function readWorktrees({ home, commonDir }: Repo, gitDirs: Map<string, string>): Worktree[] | undefined {
  const present = [[home, commonDir] as const, ...gitDirs].filter(([path]) => existsSync(path));
  const worktrees = present.map(([path, gitDir]) => ({ path, gitDir, ...readPlainHead(commonDir, gitDir) }));
  return worktrees.every(({ head }) => head) ? worktrees : undefined;
}
