import { gitError, gitFields, type Place, tryGit } from "./run.ts";

export interface IndexEntry {
  path: string;
  id: string;
  isSubmodule: boolean;
}

export async function listIndex(place: Place): Promise<IndexEntry[]> {
  return (await gitFields(place, ["ls-files", "-z", "--stage"])).map((line) => ({
    path: line.slice(line.indexOf("\t") + 1),
    id: line.slice(7, line.indexOf(" ", 7)),
    isSubmodule: line.startsWith("160000"),
  }));
}

/** Untracked files that are not ignored. */
export function listNewFiles(place: Place): Promise<string[]> {
  return gitFields(place, ["ls-files", "-z", "--others", "--exclude-standard"]);
}

/** Untracked files that match patterns in the syntax of `.gitignore`. */
export function listMatching(place: Place, patterns: string[]): Promise<string[]> {
  return gitFields(place, ["ls-files", "-z", "--others", "--ignored", ...patterns.map((line) => `--exclude=${line}`)]);
}

export async function filterIgnored(place: Place, paths: string[]): Promise<string[]> {
  if (paths.length === 0) return [];
  const args = ["check-ignore", "-z", "--stdin"];
  const result = await tryGit(place, args, { input: paths.map((path) => `./${path}\0`).join("") });
  if (result.code > 1) throw gitError(args, result);
  return result.stdout
    .split("\0")
    .slice(0, -1)
    .map((path) => path.slice(2));
}
