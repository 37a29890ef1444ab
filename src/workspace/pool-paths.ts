import { basename, join } from "node:path";
import { localPath, type Project, worktreesRoot } from "../git/repo.ts";
import { isWithin } from "../system/files.ts";
import { realPathOf } from "../system/folders.ts";

/** With links resolved, as git records it. */
export function poolFolder(project: Project): string {
  return realPathOf(join(worktreesRoot(project), "pool"));
}

export function slotPath(project: Project, slot: number): string {
  return join(poolFolder(project), `review-${slot}`);
}

export function slotLockPath({ repo }: Project, slot: number): string {
  return localPath(repo, "locks", `review-${slot}`);
}

/** The slot of that name, for a pooled checkout or its git dir. */
export function slotNumberOf(path: string): number | undefined {
  return Number(/^review-(\d+)$/.exec(basename(path))?.[1]) || undefined;
}

/** Holds the home folder and package caches that a checkout has in the sandbox. */
export function sandboxFolder(project: Project, checkoutPath = ""): string {
  return join(poolFolder(project), ".sandbox", basename(checkoutPath));
}

export function isPoolPath(project: Project, path: string): boolean {
  return isWithin(poolFolder(project), realPathOf(path));
}
