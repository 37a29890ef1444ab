import { git, gitError, type Place, tryGit } from "./run.ts";

export interface Commit {
  commit: string;
  tree: string;
  parents: string[];
  /** Seconds since 1970. */
  committedAt: number;
  message: string;
}

export interface Ahead {
  /** Newest first. */
  commits: Commit[];
  /** Where they leave the target, when there is one such commit only. */
  fork?: Commit;
}

const MAX_AHEAD = 1000;
export const commitFormat = ["--no-commit-header", "--encoding=UTF-8", "--format=%x00%m %H %T %ct %P%n%B"];

/** The commits of `tip` that `target` lacks. Both are full ids. */
export async function readAhead(place: Place, tip: string, target: string): Promise<Ahead> {
  const args = [
    "rev-list",
    ...commitFormat,
    "--boundary",
    "--topo-order",
    `--max-count=${MAX_AHEAD}`,
    tip,
    `^${target}`,
    "--",
  ];
  const all = parseCommits(await git(place, args));
  const commits = all.filter(({ isBoundary }) => !isBoundary);
  return { commits, fork: all.length === commits.length + 1 && commits.length < MAX_AHEAD ? all.at(-1) : undefined };
}

export async function readCommit(place: Place, commit: string): Promise<Commit> {
  return parseCommits(await git(place, ["rev-list", ...commitFormat, "--max-count=1", commit, "--"]))[0] as Commit;
}

export async function findMergeBase(place: Place, one: string, other: string): Promise<string | undefined> {
  const args = ["merge-base", one, other];
  const result = await tryGit(place, args);
  if (result.code > 1) throw gitError(args, result);
  return result.stdout.trim() || undefined;
}

export async function isAncestor(place: Place, ancestor: string, of: string): Promise<boolean> {
  return ancestor === of || (await tryGit(place, ["merge-base", "--is-ancestor", ancestor, of])).code === 0;
}

/** Those of `commits` that `target` contains. One that this clone does not have is not among them. */
export async function reachedBy(place: Place, target: string, commits: string[]): Promise<string[]> {
  const input = `${commits.join("\n")}\n^${target}\n`;
  const beyond = new Set((await git(place, ["rev-list", "--ignore-missing", "--stdin"], { input })).split("\n"));
  const candidates = commits.filter((commit) => !beyond.has(commit));
  const reached = await Promise.all(candidates.map((commit) => isAncestor(place, commit, target)));
  return candidates.filter((_, index) => reached[index]);
}

export function parseCommits(output: string): (Commit & { isBoundary: boolean })[] {
  return output
    .split("\0")
    .slice(1)
    .map((entry) => {
      const end = entry.indexOf("\n");
      const [mark, commit = "", tree = "", time, ...parents] = entry.slice(0, end).trim().split(" ");
      return {
        commit,
        tree,
        parents,
        committedAt: Number(time),
        message: entry.slice(end + 1),
        isBoundary: mark === "-",
      };
    });
}
