import { lstatSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isWithin, writeAtomically } from "../system/files.ts";
import { isPresent, realPathOf } from "../system/folders.ts";
import { readObjects } from "./objects.ts";
import type { Repo } from "./repo.ts";
import { gitFields } from "./run.ts";

/** A checkout that differs from the base in the `changed` paths alone. */
export interface NearBase {
  path: string;
  changed: string[];
}

/** Those of `paths` that the attributes of `base` mark as generated or as not to be diffed. */
export async function findGenerated(repo: Repo, base: string, near: NearBase, paths: string[]): Promise<Set<string>> {
  const folders = paths.flatMap((path) => [
    "",
    ...[...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1)),
  ]);
  const names = [...new Set(folders)].map((folder) => `${folder}.gitattributes`);
  const blobs = near.changed.some((path) => /(^|\/)\.gitattributes$/i.test(path))
    ? await readObjects(
        repo,
        names.map((name) => `${base}:${name}`),
        "blob",
      )
    : names.map((name) => readPlainFile(near.path, name));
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

/** Nothing for a link or a file behind one, which git would not follow either. */
function readPlainFile(checkout: string, name: string): Buffer | undefined {
  const path = join(checkout, name);
  const isPlain = isPresent(path) && realPathOf(path) === path && lstatSync(path).isFile();
  return isPlain ? readFileSync(path) : undefined;
}
