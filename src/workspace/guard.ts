import { existsSync, rmSync } from "node:fs";
import { localPath, type Repo } from "../git/repo.ts";
import type { State } from "../model/state.ts";
import { claimOf } from "../model/task.ts";
import { isWritable, writeAtomically } from "../system/files.ts";

/** While a claim owns paths, this file makes the sh hook ask gitcollab about every commit. */
export function settleGuard(repo: Repo, { tasks }: State): void {
  const path = localPath(repo, "guarded");
  const isNeeded = tasks.some((task) => task.paths.length > 0 && claimOf(task));
  if (isNeeded === existsSync(path) || !isWritable(localPath(repo))) return;
  if (isNeeded) writeAtomically(path, "");
  else rmSync(path, { force: true });
}
