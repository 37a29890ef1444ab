import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isWithin, writeAtomically } from "../system/files.ts";
import { readObjects } from "./objects.ts";
import type { Repo } from "./repo.ts";
import { gitFields } from "./run.ts";

/** Those of `paths` that the attributes of `base` mark as generated or as not to be diffed. */
export async function findGenerated(repo: Repo, base: string, paths: string[]): Promise<Set<string>> {
  const folders = paths.flatMap((path) => [
    "",
    ...[...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1)),
  ]);
  const names = [...new Set(folders)].map((folder) => `${folder}.gitattributes`);
  const blobs = await readObjects(
    repo,
    names.map((name) => `${base}:${name}`),
    "blob",
  );
  if (!blobs.some((blob) => blob && /linguist-generated|-diff|binary/.test(blob.toString()))) return new Set();
  // Git 2.39 reads attributes only from a checkout, so lay out one that holds nothing else.
  const cwd = mkdtempSync(join(tmpdir(), "gitcollab-attributes-"));
  try {
    names.forEach((name, index) => {
      if (blobs[index] && isWithin(cwd, join(cwd, name))) writeAtomically(join(cwd, name), blobs[index].toString());
    });
    const fields = await gitFields(
      { cwd, gitDir: repo.commonDir, env: repo.env },
      ["check-attr", "-z", "--stdin", "linguist-generated", "diff"],
      { input: `${paths.join("\0")}\0`, env: { GIT_INDEX_FILE: join(cwd, "no-index") } },
    );
    const marks = ["linguist-generated set", "linguist-generated true", "diff unset"];
    return new Set(fields.filter((_, at) => at % 3 === 0 && marks.includes(`${fields[at + 1]} ${fields[at + 2]}`)));
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
