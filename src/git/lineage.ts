import { existsSync } from "node:fs";
import { join } from "node:path";
import { CollabError } from "../system/errors.ts";
import { type Commit, commitFormat, parseCommits } from "./history.ts";
import type { Repo } from "./repo.ts";
import { git, gitFields, type Place, tryGit } from "./run.ts";

export interface Blamed {
  /** Nothing for a line that is not committed. */
  commit: string | undefined;
  /** Where the line was in that commit. */
  file: string;
  line: number;
  text: string;
}

/** All commits of `tip` that `from` lacks, children before their parents. */
export async function readRange(place: Place, from: string, tip: string): Promise<Commit[]> {
  return parseCommits(await git(place, ["rev-list", ...commitFormat, "--topo-order", tip, `^${from}`, "--"]));
}

/** A commit and its first parents, nearest first. */
export async function readFirstParents(place: Place, tip: string, limit: number): Promise<Commit[]> {
  const args = ["rev-list", ...commitFormat, "--first-parent", `--max-count=${limit}`, tip, "--"];
  return parseCommits(await git(place, args));
}

/** The commits that follow on `commit` on the way to HEAD, nearest first. */
export async function readDescendants(place: Place, commit: string, limit: number): Promise<Commit[]> {
  const args = ["rev-list", "--ancestry-path", "--topo-order", "--reverse", "HEAD", `^${commit}`, "--"];
  const input = (await git(place, args)).split("\n").slice(0, limit).join("\n").trim();
  const show = ["rev-list", ...commitFormat, "--no-walk=unsorted", "--stdin"];
  return input ? parseCommits(await git(place, show, { input: `${input}\n` })) : [];
}

/** The commit that wrote a line of the checkout, through renames and lines that were moved. */
export async function blameLine(repo: Repo, file: string, line: number): Promise<Blamed> {
  const flags = ["--porcelain", "-M", "-C", "--no-textconv", "--ignore-revs-file=", `-L${line},${line}`];
  const from = repo.cwd === repo.ownGitDir ? ["HEAD"] : [];
  const result = await tryGit(repo, ["-c", "core.quotePath=false", "blame", ...flags, ...from, "--", file]);
  if (result.code !== 0)
    throw new CollabError(result.stderr.replace(/^fatal: /, "").trim(), {
      hint: "name a line of a committed file, as <file>:<line>",
    });
  const [commit = "", before] = result.stdout.split(" ", 2);
  const [, name = file, text = ""] = /\nfilename (.*)\n\t([^\n]*)/.exec(result.stdout) ?? [];
  // Git quotes only a name with a quote, a backslash or a control character in it.
  return {
    commit: /^0+$/.test(commit) ? undefined : commit,
    file: name.startsWith('"') ? file : name,
    line: Number(before),
    text,
  };
}

export function isShallow(repo: Repo): boolean {
  return existsSync(join(repo.commonDir, "shallow"));
}

/** The commits on the first-parent line of `tip` since `from` that change the file, oldest first. */
export async function findCommitsTouching(place: Place, from: string, tip: string, file: string): Promise<string[]> {
  const args = ["rev-list", "--first-parent", "--min-parents=1", "--reverse", tip, `^${from}`, "--", file];
  return (await git(place, ["--literal-pathspecs", ...args])).split("\n").slice(0, -1);
}

/** Every file that a commit of `tip` since `from` adds, also where a later one removes it. */
export async function findFilesEverAdded(place: Place, from: string, tip: string): Promise<string[]> {
  const input = await git(place, ["rev-list", tip, `^${from}`, "--"]);
  const flags = "--stdin -r -c -z --root --name-only --no-commit-id --no-renames --diff-filter=A";
  return [...new Set(await gitFields(place, ["diff-tree", ...flags.split(" ")], { input }))];
}
