import { gitError, type Place, tryGit } from "./run.ts";

/** The settings whose keys match, from git's config or from one file. The last value of a key wins. */
export async function readSettings(place: Place, keyPattern: string, file?: string): Promise<Map<string, string>> {
  const args = ["config", "-z", ...(file ? ["--no-includes", "--file", file] : []), "--get-regexp", keyPattern];
  const result = await tryGit(place, args);
  if (result.code > 1) throw gitError(args, result);
  const entries = result.stdout.split("\0").slice(0, -1);
  return new Map(entries.map((entry) => entry.split("\n")).map(([key = "", ...value]) => [key, value.join("\n")]));
}
