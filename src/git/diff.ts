import { join } from "node:path";
import { createSha256 } from "../system/digest.ts";
import type { Repo } from "./repo.ts";
import { gitError, tryGit } from "./run.ts";

export interface FileDiff {
  path: string;
  /** Its path before a rename. */
  from?: string;
  status: "added" | "deleted" | "modified" | "renamed" | "retyped";
  added: number;
  removed: number;
  isBinary: boolean;
  /** Git's patch, one character a byte. Nothing for files past the size limit of a diff. */
  patch?: string;
}

const MAX_DIFF_BYTES = 64 * 1024 * 1024;
const statuses = { A: "added", D: "deleted", R: "renamed", T: "retyped" } as const;
const settings = [
  "core.attributesFile=/dev/null",
  "core.quotePath=false",
  "diff.suppressBlankEmpty=false",
  "diff.indentHeuristic=true",
];

/** The same in every clone: no checkout's attributes and none of the user's diff settings have a say. */
export async function readDiff(repo: Repo, from: string, to: string): Promise<FileDiff[]> {
  // No `.gitattributes` can be in `refs/`, and the index that is named does not exist.
  const place = { cwd: join(repo.commonDir, "refs"), gitDir: repo.commonDir, env: repo.env };
  const env = { GIT_INDEX_FILE: join(repo.commonDir, "no-index") };
  const flags =
    "-r -z --raw --numstat --patch --full-index -M -l1000 --no-ext-diff --no-textconv --ignore-submodules=none";
  const args = [...settings.flatMap((setting) => ["-c", setting]), "diff-tree", ...flags.split(" "), from, to, "--"];
  const result = await tryGit(place, args, { env, encoding: "latin1", maxBytes: MAX_DIFF_BYTES });
  if (result.code !== 0 && !result.truncated) throw gitError(args, result);
  return parseDiff(result.stdout, result.truncated);
}

/** Both paths of a renamed file. */
export function namesOf({ path, from }: FileDiff): string[] {
  return from ? [from, path] : [path];
}

export function decodePatch(patch: string): string {
  return Buffer.from(patch, "latin1").toString();
}

export function statOf(files: FileDiff[]): { files: number; added: number; removed: number } {
  const sum = (key: "added" | "removed") => files.reduce((total, file) => total + file[key], 0);
  return { files: files.length, added: sum("added"), removed: sum("removed") };
}

/**
 * Equal for two diffs that make the same edits in the same context, whitespace and modes included, wherever the lines
 * have moved. Nothing for a diff past the size limit.
 */
export async function patchIdOf(files: FileDiff[]): Promise<string | undefined> {
  const hash = createSha256();
  for (const { patch, isBinary } of files) {
    if (patch === undefined) return undefined;
    const text = patch.replace(/\nindex \w+\.\.\w+/g, "\nindex").replace(/\n@@ [-+\d, ]+ @@/g, "\n@@");
    hash.update(isBinary ? patch : text, "latin1");
  }
  return hash.digest("hex");
}

function parseDiff(output: string, isTruncated: boolean): FileDiff[] {
  let at = 0;
  const field = () => {
    const end = output.indexOf("\0", at);
    const value = output.slice(at, end);
    at = end + 1 || output.length;
    return decodePatch(value);
  };
  const files: FileDiff[] = [];
  while (output[at] === ":") {
    const letter = field().split(" ")[4]?.[0] as keyof typeof statuses;
    const from = letter === "R" ? field() : undefined;
    files.push({ path: field(), from, status: statuses[letter] ?? "modified", added: 0, removed: 0, isBinary: false });
  }
  for (const file of files) {
    const [added, removed] = field().split("\t");
    Object.assign(file, { added: Number(added) || 0, removed: Number(removed) || 0, isBinary: added === "-" });
    for (let paths = file.from === undefined ? 0 : 2; paths > 0; paths--) field();
  }
  const patches = output.slice(at + 1).split(/(?<=\n)(?=diff --git )/);
  if (isTruncated) patches.pop();
  let next = 0;
  for (const file of files) {
    // Git prints a change of type as a deletion and an addition.
    const size = file.status === "retyped" ? 2 : 1;
    if (next + size <= patches.length) file.patch = patches.slice(next, next + size).join("");
    next += size;
  }
  return files;
}
