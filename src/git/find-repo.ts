import { basename, dirname, join, resolve } from "node:path";
import type { Env } from "../system/env.ts";
import { readIfPresent } from "../system/files.ts";
import { isPresent, realPathOf } from "../system/folders.ts";
import { openRepo, type Repo } from "./repo.ts";

/** The repository around a folder, if gitcollab is set up there. It starts no git for an ordinary one or its worktrees. */
export async function findSetUpRepo(folder: string, env: Env): Promise<Repo | undefined> {
  let cwd = realPathOf(folder);
  while (!isPresent(join(cwd, ".git"))) {
    if (dirname(cwd) === cwd) return undefined;
    cwd = dirname(cwd);
  }
  const link = /^gitdir: (.+)/.exec(readIfPresent(join(cwd, ".git")) ?? "")?.[1];
  const ownGitDir = realPathOf(resolve(cwd, link ?? ".git"));
  const commonDir = resolve(ownGitDir, readIfPresent(join(ownGitDir, "commondir"))?.trimEnd() ?? "");
  if (!isPresent(join(commonDir, "collab", "config.json"))) return undefined;
  return basename(commonDir) === ".git"
    ? { cwd, env, ownGitDir, commonDir, home: dirname(commonDir) }
    : openRepo(cwd, env);
}
