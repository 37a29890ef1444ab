import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { linkWorktree, restoreWorktree } from "../git/agent-worktree.ts";
import { agentWorktreePath, type Project } from "../git/repo.ts";
import { linkedGitDirs } from "../git/worktree-list.ts";
import { readIfPresent } from "../system/files.ts";
import { listFolder, realPathOf } from "../system/folders.ts";
import { findOwner } from "./owner.ts";

/** Puts an agent's worktree back where it belongs, after it was deleted or the repository was moved or copied. */
export async function repairAgentWorktree(project: Project, name: string): Promise<void> {
  const path = realPathOf(agentWorktreePath(project, name));
  const known = [...linkedGitDirs(project.repo)].find(
    ([recorded, gitDir]) => basename(recorded) === name && findOwner(project, { path: recorded, gitDir }) === name,
  );
  if (!known) return;
  const [recorded, gitDir] = known;
  if (recorded === path && linkTarget(path) === gitDir) return;
  // In a copy of the repository, the recorded folder still belongs to the original.
  const isOurs = (folder: string) => {
    const target = linkTarget(folder);
    return target !== undefined && (target === gitDir || !existsSync(target));
  };
  if (listFolder(path).length === 0) {
    rmSync(path, { recursive: true, force: true });
    if (!isOurs(recorded)) return restoreWorktree(project.repo, { path, gitDir });
    mkdirSync(dirname(path), { recursive: true });
    renameSync(recorded, path);
  } else if (!isOurs(path) && !isCopyOf(path, recorded)) return;
  linkWorktree({ path, gitDir });
}

function isCopyOf(path: string, recorded: string): boolean {
  return path !== recorded && linkTarget(path) !== undefined && linkTarget(path) === linkTarget(recorded);
}

function linkTarget(folder: string): string | undefined {
  const link = /^gitdir: (.+)/.exec(readIfPresent(join(folder, ".git")) ?? "")?.[1];
  return link && resolve(folder, link);
}
