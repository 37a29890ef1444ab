import { statSync } from "node:fs";
import { join } from "node:path";
import { filterIgnored, listMatching } from "../git/file-lists.ts";
import { localPath, type Repo } from "../git/repo.ts";
import { CollabError } from "../system/errors.ts";
import { readIfPresent, readJsonCache, writeAtomically } from "../system/files.ts";

/** The files of the person's checkout that `.worktreeinclude` names and git ignores. */
export async function listIncluded(repo: Repo): Promise<string[]> {
  const patterns = readPatterns(repo);
  const place = { cwd: repo.home, gitDir: repo.commonDir, env: repo.env };
  const matching = patterns.length > 0 ? await listMatching(place, patterns) : [];
  // A pattern such as `*.pem` is not meant for the test fixtures of dependencies.
  const wantsDependencies = patterns.some((line) => line.includes("node_modules"));
  const meant = matching.filter((file) => wantsDependencies || !/(^|\/)node_modules\//.test(file));
  const files = (await filterIgnored(place, meant)).filter((file) => isFile(join(repo.home, file)));
  if (String(files) !== String(lastIncluded(repo))) writeAtomically(includedListPath(repo), JSON.stringify(files));
  return files;
}

/** What `listIncluded` last found, for callers that cannot wait for git. */
export function lastIncluded(repo: Repo): string[] {
  const files = readJsonCache<string[]>(includedListPath(repo));
  return Array.isArray(files) ? files : [];
}

export function includedListPath(repo: Repo): string {
  return localPath(repo, "included.json");
}

/** Differs once the patterns or an included file have changed. */
export function includedVersion(repo: Repo): string {
  return JSON.stringify([".worktreeinclude", ...lastIncluded(repo)].map((file) => [file, sourceVersion(repo, file)]));
}

export function sourceVersion(repo: Repo, file: string): string {
  const stat = statSync(join(repo.home, file), { throwIfNoEntry: false });
  return `${stat?.size}:${stat?.mtimeMs}`;
}

/** Text without the byte-order mark and carriage returns that an editor may have saved. */
export function readSavedText(path: string): string | undefined {
  return readIfPresent(path)
    ?.replace(/^\ufeff/, "")
    .replace(/\r\n?/g, "\n");
}

function readPatterns({ home }: Repo): string[] {
  const path = join(home, ".worktreeinclude");
  const text = readSavedText(path) ?? "";
  if (/[\0\ufffd]/.test(text)) throw new CollabError(`${path} is not UTF-8 text`, { hint: "save it as UTF-8" });
  const lines = text.split("\n").map((line) => line.replace(/(?<!\\)\s+$/, "").trimStart());
  return lines.filter((line) => line && !line.startsWith("#")).map((line) => line.replace(/^(!?)\.\//, "$1/"));
}

function isFile(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
}
