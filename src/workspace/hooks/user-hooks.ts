import { existsSync } from "node:fs";
import { basename, isAbsolute, join, resolve } from "node:path";
import type { Checkout } from "../../git/checkout.ts";
import { readPathSettings } from "../../git/config.ts";
import type { Project } from "../../git/repo.ts";
import { placeOf } from "../../git/worktree-list.ts";
import { findOwner } from "../owner.ts";
import { HOOKS_PATH_FILE } from "./layout.ts";

/** The folder from which the user's own hooks run in this worktree. hooks/hook.sh finds the same one without node. */
export async function findUserHooksDir(project: Project, worktree: Checkout): Promise<string | undefined> {
  const setting = await readUserHooksPath(project, worktree);
  const folders = [resolve(worktree.path, setting)];
  if (!isAbsolute(setting) && findOwner(project, worktree)) folders.push(resolve(project.repo.home, setting));
  return folders.find((folder) => existsSync(folder));
}

/** `core.hooksPath` as it would be without gitcollab. It may be relative to the worktree. */
export async function readUserHooksPath({ repo }: Project, worktree: Checkout): Promise<string> {
  const place = worktree.path === worktree.gitDir ? { ...repo, cwd: worktree.path } : placeOf(repo, worktree);
  const settings = await readPathSettings(place, "core.hooksPath");
  const theirs = settings.findLast(({ origin }) => basename(origin) !== HOOKS_PATH_FILE);
  return theirs?.value || join(repo.commonDir, "hooks");
}
