import { posix } from "node:path";
import { readObjects } from "../../git/objects.ts";
import type { Repo } from "../../git/repo.ts";
import type { NewFinding } from "../../model/change/judge.ts";

/** Makes each cited path relative to the repository, and marks files and lines that the commit does not have. */
export async function checkCitations(
  repo: Repo,
  commit: string,
  checkout: string,
  findings: NewFinding[],
): Promise<NewFinding[]> {
  const cited = findings.map((finding) => ({ ...finding, file: finding.file && relativePath(finding.file, checkout) }));
  const files = [...new Set(cited.flatMap(({ file }) => file ?? []))].filter((file) => !/^\.\.?(\/|$)|^\//.test(file));
  const blobs = await readObjects(
    repo,
    files.map((file) => `${commit}:${file}`),
    "blob",
  );
  const lengths = new Map(files.map((file, index) => [file, blobs[index] && countLines(blobs[index])]));
  return cited.map((finding) => {
    if (!finding.file) return finding;
    const length = lengths.get(finding.file);
    if (length === undefined) return { ...finding, missing: "file" };
    return (finding.line ?? 0) > length ? { ...finding, missing: "line" } : finding;
  });
}

function relativePath(file: string, checkout: string): string {
  const [path, top] = [file, checkout].map((each) => posix.normalize(each.replaceAll("\\", "/"))) as [string, string];
  return path.startsWith(`${top}/`) ? path.slice(top.length + 1) : path;
}

function countLines(blob: Buffer): number {
  let lines = blob.at(-1) === 10 ? 0 : 1;
  for (let at = blob.indexOf(10); at !== -1; at = blob.indexOf(10, at + 1)) lines++;
  return lines;
}
