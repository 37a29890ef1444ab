import { CollabError } from "../system/errors.ts";
import type { Repo } from "./repo.ts";
import { gitError, gitLine, tryGit } from "./run.ts";
import { readSettings } from "./settings.ts";

export interface Remote {
  name: string;
  /** Where pushes go, without a password. */
  url: string;
  /** Its configured refspecs. */
  fetches: string[];
}

/** With `expected` the ref is replaced, and only while it has that value; without, it is fast-forwarded. */
export interface RefUpdate {
  ref: string;
  /** Nothing deletes the ref. */
  to: string | undefined;
  expected?: string;
}

interface Line {
  repo: Repo;
  signal: AbortSignal;
}

const SILENCE_MS = 10 * 60_000;

export async function listRemotes(repo: Repo): Promise<string[]> {
  return [...(await readSettings(repo, "^remote\\..+\\.url$")).keys()].map((key) => key.slice(7, -4));
}

export async function readRemote(repo: Repo, name: string): Promise<Remote> {
  const [url, fetches] = await Promise.all([
    gitLine(repo, ["remote", "get-url", "--push", "--", name]),
    tryGit(repo, ["config", "--get-all", `remote.${name}.fetch`]),
  ]);
  return { name, url: withoutPassword(url), fetches: fetches.stdout.split("\n").filter(Boolean) };
}

/** Fetches these refspecs and no others. A ref that the remote no longer has is removed here. */
export async function fetchRefs(line: Line, remote: Remote, refspecs: string[]): Promise<void> {
  const flags = "--verbose --refmap= --prune --no-prune-tags --no-tags --no-recurse-submodules --no-write-fetch-head";
  const args = ["fetch", ...flags.split(" "), "--", remote.name, ...refspecs];
  const result = await talk(line, args);
  if (result.code !== 0) throw gitError(args, result);
}

/** Gives the reason for each ref that was not taken. The user's pre-push hook runs only with `hooks`. */
export async function pushRefs(
  line: Line,
  remote: Remote,
  updates: RefUpdate[],
  { hooks }: { hooks: boolean },
): Promise<Map<string, string>> {
  if (updates.length === 0) return new Map();
  const { stdout, stderr } = await talk(line, [
    ...["push", "--porcelain", "--no-follow-tags", "--recurse-submodules=no", ...(hooks ? [] : ["--no-verify"])],
    ...updates.flatMap(({ ref, expected }) => (expected === undefined ? [] : `--force-with-lease=${ref}:${expected}`)),
    ...["--", remote.name, ...updates.map(({ ref, to = "" }) => `${to}:${ref}`)],
  ]);
  const rows = stdout.split("\n").map((row) => row.split("\t"));
  const refused = new Map<string, string>();
  for (const { ref } of updates) {
    const [flag, , summary] = rows.find(([, refs]) => refs?.endsWith(`:${ref}`)) ?? ["!"];
    if (flag === "!")
      refused.set(ref, [summary, stderr.replace(/^hint:.*\n?/gm, "").trim()].filter(Boolean).join("\n"));
  }
  return refused;
}

/** Runs in the person's checkout, so that a relative URL and a hook are theirs, never an agent's. */
async function talk({ repo, signal }: Line, args: string[]) {
  const { simpleGit } = await import("simple-git");
  const given = { ...repo.env, GIT_DIR: repo.home === repo.commonDir ? repo.commonDir : undefined };
  const env = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
  const result = { code: 0, stdout: "", stderr: "", truncated: false };
  await simpleGit({
    baseDir: repo.home,
    abort: signal,
    timeout: { block: SILENCE_MS },
    // The environment is the user's own, and holds their way to log in.
    allowEnvironment: Object.keys(env),
    allowConfig: ["*"],
    unsafe: { allowUnsafeConfigEnvCount: true },
    // By default a refused push would lose its report, and a silent failure would pass.
    errors(error, { exitCode, stdOut, stdErr }) {
      const [stdout, stderr] = [stdOut, stdErr].map((chunks) => withoutPassword(Buffer.concat(chunks).toString()));
      Object.assign(result, { code: exitCode, stdout, stderr });
      return error instanceof Error ? error : undefined;
    },
  })
    .env(env)
    .raw(args)
    .catch((error) => {
      signal.throwIfAborted();
      if (result.code === 0 || /timeout/.test(error.message))
        throw new CollabError(`git ${args[0]} failed: ${error.message}`, { cause: error });
    });
  return result;
}

function withoutPassword(text: string): string {
  return text.replace(/\b(https?:\/\/)[^\s/]+@/g, "$1");
}
