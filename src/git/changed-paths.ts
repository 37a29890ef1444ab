import { gitFields, type Place } from "./run.ts";

const flags = ["-z", "--name-only", "--no-renames"];

/** The paths that differ between two commits or trees; a rename gives both of its paths. */
export function pathsBetween(place: Place, from: string, to: string): Promise<string[]> {
  return gitFields(place, ["diff-tree", "-r", ...flags, from, to, "--"]);
}

/** What a commit from this index would change. A hook is told of an index of its own for `git commit -a`. */
export function stagedPaths(place: Place, indexFile: string | undefined): Promise<string[]> {
  return gitFields(place, ["diff-index", "--cached", ...flags, "HEAD", "--"], { env: { GIT_INDEX_FILE: indexFile } });
}

/** Files that are edited or new, and not ignored. */
export function editedPaths(place: Place): Promise<string[]> {
  return gitFields(place, ["ls-files", "-z", "--modified", "--others", "--exclude-standard"]);
}
