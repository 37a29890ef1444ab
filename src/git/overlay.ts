import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { commitRecord } from "./records.ts";
import { localPath, type Repo } from "./repo.ts";
import { git, gitFields, gitLine } from "./run.ts";

/** A commit on `base` that has these paths as `source` has them, or lacks them. It needs no checkout and gets no ref. */
export async function commitPaths(repo: Repo, base: string, source: string, paths: string[]): Promise<string> {
  const wanted = new Set(paths);
  const fields = await gitFields(repo, ["diff-tree", "-r", "-z", "--no-renames", base, source, "--"]);
  const entries = fields.flatMap((field, at) => {
    const [path = "", [, mode, , blob]] = [fields[at + 1], field.split(" ")];
    return at % 2 === 0 && wanted.has(path) ? `${mode} ${blob}\t${path}\0` : [];
  });
  mkdirSync(localPath(repo), { recursive: true });
  const folder = mkdtempSync(localPath(repo, "index-"));
  const env = { GIT_INDEX_FILE: join(folder, "index") };
  const whole = ["-c", "core.splitIndex=false", "-c", "index.sparse=false"];
  try {
    await git(repo, [...whole, "read-tree", base], { env });
    await git(repo, [...whole, "update-index", "-z", "--index-info"], { env, input: entries.join("") });
    const tree = await gitLine(repo, [...whole, "write-tree"], { env });
    return await commitRecord(repo, `Part of ${source}\n`, undefined, base, tree);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
