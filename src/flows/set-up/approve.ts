import { existsSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import { writeApproved } from "../../config/approved.ts";
import type { ConfigFile } from "../../config/file.ts";
import { resolveConfig } from "../../config/resolve.ts";
import { detectBaseBranch, hasBranches, isBranchName } from "../../git/base-branch.ts";
import { readBranch } from "../../git/refs.ts";
import { worktreesRoot } from "../../git/repo.ts";
import type { Config } from "../../model/config.ts";
import { usageError } from "../../system/errors.ts";
import { isWithin, readIfPresent } from "../../system/files.ts";
import { rewriteFile } from "../../system/rewrite.ts";
import { exclude } from "../../workspace/excludes.ts";
import { installHooks } from "../../workspace/hooks/install.ts";
import { findOwner } from "../../workspace/owner.ts";
import { type Context, contextFor } from "../context.ts";

/** Where the config is looked for. A bare repository has no main checkout, so the person's worktree serves. */
export function personCheckout(context: Context): string {
  const { repo, approved } = context;
  if (repo.home !== repo.commonDir) return repo.home;
  const source = approved?.source && resolve(repo.home, approved.source.path);
  if (source && existsSync(source)) return dirname(source).replace(/[\\/]\.config$/, "");
  return findOwner(context, { path: repo.cwd, gitDir: repo.ownGitDir }) ? repo.home : repo.cwd;
}

/** The config that this file would give. Refuses one that cannot work in this repository. */
export async function previewConfig(context: Context, { settings }: ConfigFile): Promise<Config> {
  const { repo, approved } = context;
  const kept = approved && (await readBranch(repo, approved.config.base)) ? approved.config.base : undefined;
  const config = resolveConfig(settings, personCheckout(context), kept ?? (await detectBaseBranch(repo)));
  const { base } = config;
  if (!(await isBranchName(repo, base))) throw usageError(`base must be a branch name, and "${base}" is none`);
  if (!(await readBranch(repo, base)) && (await hasBranches(repo))) {
    throw usageError(
      `base names ${base}, and this clone has no such branch`,
      `create it, for example with \`git branch ${base} origin/${base}\`, or name another base in the config`,
    );
  }
  if (worktreesRoot({ repo, config }) === repo.home) throw usageError("worktrees must not be the checkout itself");
  return config;
}

/** Writes the file if it is new or edited, makes it the config that commands act on, and updates the hooks. */
export async function approveConfig(
  context: Context,
  file: ConfigFile,
): Promise<{ context: Context; hooksChanged: boolean }> {
  const { repo } = context;
  const config = await previewConfig(context, file);
  if (readIfPresent(file.path) !== file.text) rewriteFile(file.path, file.text);
  const source = { path: relative(repo.home, file.path), text: file.text };
  const approved = { config, source, path: repo.env.PATH ?? "" };
  if (JSON.stringify(approved) !== JSON.stringify(context.approved)) writeApproved(repo, approved);
  const root = worktreesRoot({ repo, config });
  if (isWithin(repo.home, root)) exclude(repo, [relative(repo.home, root).replaceAll("\\", "/")]);
  return { context: contextFor(context, repo), hooksChanged: await installHooks({ repo, config }) };
}
