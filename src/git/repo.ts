import { basename, dirname, join, resolve } from "node:path";
import type { Config } from "../model/config.ts";
import type { Env } from "../system/env.ts";
import { CollabError } from "../system/errors.ts";
import { under } from "../system/files.ts";
import { isPresent, realPathOf } from "../system/folders.ts";
import { findPlainGitDirs, type GitDirs, guessGitDirs } from "./plain-layout.ts";
import { gitError, type Place, tryGit } from "./run.ts";

export interface Repo extends Place {
  /** The top of the checkout that the caller is in; in a bare repository, the git dir. */
  cwd: string;
  /** The git dir of that checkout alone. */
  ownGitDir: string;
  commonDir: string;
  /** The person's own checkout; for a bare repository, its git dir. */
  home: string;
}

/** A repository with its approved config: all that work on checkouts needs. */
export interface Project {
  repo: Repo;
  config: Config;
}

export async function openRepo(cwd: string, env: Env): Promise<Repo> {
  const { top, ownGitDir, commonDir } = findPlainGitDirs(cwd) ?? (await askForGitDirs({ cwd, env }));
  const home = basename(commonDir) === ".git" ? dirname(commonDir) : await findHome({ cwd, env }, commonDir);
  return {
    cwd: top || ownGitDir,
    env,
    ownGitDir,
    commonDir,
    home: home ?? (ownGitDir === commonDir && top ? top : commonDir),
  };
}

/** The repository around a folder, if gitcollab is set up there. Where it is not, no git is started. */
export async function findSetUpRepo(folder: string, env: Env): Promise<Repo | undefined> {
  const found = guessGitDirs(folder);
  return found && isPresent(join(found.commonDir, "collab", "config.json")) ? openRepo(folder, env) : undefined;
}

/** A path under `<common git dir>/collab/`. */
export function localPath(repo: Repo, ...parts: string[]): string {
  return under(repo.commonDir, "collab", ...parts);
}

/** The folder that holds the agents' worktrees and the pool of review checkouts. */
export function worktreesRoot({ repo, config }: Project): string {
  return realPathOf(resolve(repo.home, config.worktrees ?? `../${basename(repo.home).replace(/\.git$/, "")}.collab`));
}

export function agentWorktreePath(project: Project, name: string): string {
  return join(worktreesRoot(project), name);
}

async function askForGitDirs(place: Place): Promise<GitDirs> {
  const args = ["rev-parse", "--path-format=absolute", "--git-dir", "--git-common-dir", "--show-toplevel"];
  const result = await tryGit(place, args);
  const [ownGitDir, commonDir, top] = result.stdout.split("\n");
  if (ownGitDir && commonDir) return { top, ownGitDir, commonDir };
  if (!result.stderr.includes("not a git repository")) throw gitError(args, result);
  throw new CollabError(`${place.cwd} is not in a git repository`, {
    hint: "go to your project, or see gitcollab at work with `gitcollab demo`",
  });
}

/** A submodule's git dir names its checkout in `core.worktree`. */
async function findHome(place: Place, commonDir: string): Promise<string | undefined> {
  const { stdout } = await tryGit(place, ["config", "--file", under(commonDir, "config"), "core.worktree"]);
  return stdout ? resolve(commonDir, stdout.trim()) : undefined;
}
