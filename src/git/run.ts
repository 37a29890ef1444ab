import { type ChildProcess, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { basename } from "node:path";
import type { Env } from "../system/env.ts";
import { type Advice, CollabError, codeOf, DENIED, DISK_FULL } from "../system/errors.ts";

/** Where git runs. With `gitDir`, git does not trust the `.git` file in `cwd`, which code run there could replace. */
export interface Place {
  cwd: string;
  env: Env;
  gitDir?: string;
}

export interface GitOptions {
  input?: string | Buffer;
  env?: Env;
  /** Runs git as the user would, hooks included. They are off otherwise, since they can be code that an agent wrote. */
  hooks?: boolean;
  /** Ends git once it has printed this much, and sets `truncated`. */
  maxBytes?: number;
  encoding?: BufferEncoding;
  /** An open file that takes the output. */
  outputTo?: number;
  /** Drops all output, for a caller that needs only the exit code. Each pipe takes time to set up. */
  unheard?: boolean;
  /** Out of the reach of Ctrl-C and of a terminal that closes, for work that should not stop halfway. */
  shielded?: boolean;
}

export interface GitResult {
  code: number;
  stdout: string;
  stderr: string;
  truncated: boolean;
}

/** The code of a git that a signal ended. */
export const KILLED = 137;

const plumbing = ["--no-replace-objects", "-c", "core.fsmonitor=false", "-c", "core.hooksPath=/dev/null"];

/** Git's output as it is. Throws when git fails. */
export async function git(place: Place, args: string[], options?: GitOptions): Promise<string> {
  const result = await tryGit(place, args, options);
  if (result.code !== 0 && !result.truncated) throw gitError(args, result);
  return result.stdout;
}

export async function gitLine(place: Place, args: string[], options?: GitOptions): Promise<string> {
  return (await git(place, args, options)).replace(/\n$/, "");
}

/** The fields of output that was asked for with `-z`. */
export async function gitFields(place: Place, args: string[], options?: GitOptions): Promise<string[]> {
  return (await git(place, args, options)).split("\0").slice(0, -1);
}

/** Git's output as it comes, so that the caller works while git does. Git ends when the caller stops reading. */
export async function* streamGit(place: Place, args: string[], options: GitOptions = {}): AsyncGenerator<string> {
  const child = startGit(place, args, options);
  const ending = endingOf(place, child);
  ending.catch(() => {});
  if (child.stdout) yield* child.stdout.setEncoding("utf8");
  const result = { ...(await ending), stdout: "", truncated: false };
  if (result.code !== 0) throw gitError(args, result);
}

export async function tryGit(place: Place, args: string[], options: GitOptions = {}): Promise<GitResult> {
  const child = startGit(place, args, options);
  const stdout: Buffer[] = [];
  let room = options.maxBytes ?? Number.POSITIVE_INFINITY;
  child.stdout?.on("data", (chunk: Buffer) => {
    stdout.push(chunk);
    room -= chunk.length;
    if (room < 0) child.stdout?.destroy();
  });
  const ending = await endingOf(place, child);
  return { ...ending, stdout: Buffer.concat(stdout).toString(options.encoding), truncated: room < 0 };
}

function startGit(place: Place, args: string[], options: GitOptions): ChildProcess {
  const fixed = options.hooks ? [] : [...plumbing];
  if (place.gitDir) fixed.push(`--git-dir=${place.gitDir}`, `--work-tree=${place.cwd}`);
  else if (isKnownGitDir(place)) fixed.push(`--git-dir=${place.cwd}`);
  const output = options.unheard ? "ignore" : "pipe";
  const child = spawn("git", [...fixed, ...args], {
    cwd: place.cwd,
    env: { ...place.env, ...(options.hooks ? {} : { LC_ALL: "C", GIT_OPTIONAL_LOCKS: "0" }), ...options.env },
    stdio: [options.input === undefined ? "ignore" : "pipe", options.outputTo ?? output, output],
    detached: options.shielded && process.platform !== "win32",
    windowsHide: true,
  });
  // Git may exit before it has read its input; its exit code tells why.
  child.stdin?.on("error", () => {}).end(options.input);
  return child;
}

function endingOf(place: Place, child: ChildProcess): Promise<Pick<GitResult, "code" | "stderr">> {
  return new Promise((resolve, reject) => {
    const stderr: Buffer[] = [];
    child.stderr?.on("data", (chunk: Buffer) => stderr.push(chunk));
    child.on("error", (error) => reject(codeOf(error) === "ENOENT" ? cannotStart(place) : error));
    child.on("close", (code) => resolve({ code: code ?? KILLED, stderr: Buffer.concat(stderr).toString() }));
  });
}

export function gitError(args: string[], { stderr, stdout, code }: GitResult): CollabError {
  const command = args.find((arg) => /^[a-z][a-z-]*$/.test(arg));
  const reason = stderr.trim() || stdout.trim() || `exit code ${code}`;
  return new CollabError(`git ${command} failed: ${reason}`, adviceFor(reason));
}

/** Workers run in the git dir, and `safe.bareRepository=explicit` wants that named. No commit can hold a `.git`. */
function isKnownGitDir(place: Place): boolean {
  return basename(place.cwd) === ".git" || ("commonDir" in place && place.commonDir === place.cwd);
}

export function adviceFor(reason: string): Advice | undefined {
  if (/No space left|Out of diskspace|quota exceeded/i.test(reason)) return DISK_FULL;
  const isDenied = /Read-only file system|Permission denied|Operation not permitted|insufficient permission/i;
  return isDenied.test(reason) ? DENIED : undefined;
}

function cannotStart({ cwd }: Place): CollabError {
  return existsSync(cwd)
    ? new CollabError("git was not found", { hint: "install git 2.39 or later and put it on PATH" })
    : new CollabError(`${cwd} no longer exists`, { hint: "`gitcollab init` restores missing worktrees" });
}
