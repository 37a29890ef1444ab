import { copyFileSync, existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Env } from "../system/env.ts";
import { quoteForConfig } from "./config.ts";
import { resolveRevision } from "./refs.ts";
import type { Repo } from "./repo.ts";
import { git, type Place, tryGit } from "./run.ts";
import { forwardHooks } from "./scratch-hooks.ts";
import { readSettings } from "./settings.ts";

/** A `git commit` that reads its message from stdin, for a caller that runs it under a time limit or in a sandbox. */
export interface CommitCommand {
  argv: string[];
  env: Env;
}

export interface CommitSettings {
  /** Hooks that git 2.54 and later take from the config, whatever `core.hooksPath` says. */
  configHooks: { name: string; event: string }[];
  identity: string[];
}

const commit = ["commit", "--quiet", "--allow-empty", "--cleanup=verbatim", "--file=-"];

export async function readCommitSettings(place: Place): Promise<CommitSettings> {
  const settings = [...(await readSettings(place, "^(hook\\..*\\.event|user\\.(name|email))$"))];
  return {
    configHooks: settings
      .filter(([key]) => key.startsWith("hook."))
      .map(([key, event]) => ({ name: key.slice("hook.".length, -".event".length), event })),
    identity: settings.filter(([key]) => key.startsWith("user.")).map(([key, value]) => `${key}=${value}`),
  };
}

export function commitWithHooks({ cwd, gitDir }: Place): CommitCommand {
  return { argv: ["git", `--git-dir=${gitDir}`, `--work-tree=${cwd}`, ...commit], env: { GITCOLLAB_HOOK: "off" } };
}

export function commitWithoutHooks(place: Place, { configHooks }: CommitSettings): CommitCommand {
  const off = configHooks.map(({ name }) => `hook.${name}.enabled=false`);
  return withSettings(commitWithHooks(place), ["core.hooksPath=/dev/null", "core.fsmonitor=false", ...off]);
}

/** Fills `scratch` with a git dir that has the worktree's HEAD, refs and index, and borrows its objects. */
export async function commitToScratch(
  repo: Repo,
  place: Required<Place>,
  scratch: string,
  { hooksDir, identity }: { hooksDir?: string; identity: string[] },
): Promise<CommitCommand> {
  const [head, branch, refs] = await Promise.all([
    resolveRevision(place, "HEAD"),
    tryGit(place, ["symbolic-ref", "--quiet", "HEAD"]),
    git(place, ["for-each-ref", "--format=%(objectname) %(refname)", "refs/heads", "refs/remotes", "refs/tags"]),
  ]);
  for (const folder of ["objects/info", "refs", "info"]) mkdirSync(join(scratch, folder), { recursive: true });
  const format =
    head?.length === 64 ? "[core]\nrepositoryformatversion = 1\n[extensions]\nobjectformat = sha256\n" : "";
  const included = `[include]\npath = ${quoteForConfig(join(repo.commonDir, "config"))}\n`;
  writeFileSync(join(scratch, "config"), `${included}${format}[core]\nbare = false\n`);
  writeFileSync(join(scratch, "HEAD"), branch.code === 0 ? `ref: ${branch.stdout}` : `${head}\n`);
  writeFileSync(join(scratch, "packed-refs"), refs);
  writeFileSync(join(scratch, "objects/info/alternates"), `${join(repo.commonDir, "objects")}\n`);
  const own = readdirSync(place.gitDir).filter((name) => /^(index|MERGE_HEAD|sharedindex\.\w+)$/.test(name));
  copyPresent(place.gitDir, scratch, own);
  copyPresent(repo.commonDir, scratch, ["shallow", "info/exclude", "info/attributes"]);
  const settings = [`core.hooksPath=${scratch}/hooks`, "commit.gpgsign=false", "maintenance.auto=false", ...identity];
  const { argv, env } = withSettings(commitWithHooks({ ...place, gitDir: scratch }), settings);
  return { argv, env: { ...env, ...forwardHooks(scratch, place, hooksDir) } };
}

function withSettings({ argv, env }: CommitCommand, settings: string[]): CommitCommand {
  return { argv: ["git", ...settings.flatMap((setting) => ["-c", setting]), ...argv.slice(1)], env };
}

function copyPresent(from: string, to: string, names: string[]): void {
  for (const name of names) if (existsSync(join(from, name))) copyFileSync(join(from, name), join(to, name));
}
