import { gitFields, type Place, tryGit } from "./run.ts";

/** Whether `git add -A` would pass over this path. It never passes over a tracked one. */
export async function isIgnored(place: Place, path: string): Promise<boolean> {
  return (await tryGit(place, ["check-ignore", "--quiet", "--", path])).code === 0;
}

export async function isTracked(place: Place, path: string): Promise<boolean> {
  return (await gitFields(place, ["--literal-pathspecs", "ls-files", "-z", "--", path])).length > 0;
}

/** Whether the file has this text in the commit that is checked out. */
export async function isCommittedWith(place: Place, path: string, text: string): Promise<boolean> {
  return (await tryGit(place, ["cat-file", "blob", `HEAD:${path}`])).stdout.includes(text);
}
