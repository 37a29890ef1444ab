import { linkSync, rmSync, writeFileSync } from "node:fs";
import type { Repo } from "../git/repo.ts";
import { randomId } from "../model/ids.ts";
import { codeOf } from "../system/errors.ts";
import { isWritable, readIfPresent, under } from "../system/files.ts";

/** This clone's name in the journal. Where it has none and cannot be written to, it has made no events either. */
export function cloneIdOf(repo: Repo): string {
  // Not under `collab/`: deleting that folder must not disown the clone's open changes.
  const path = under(repo.commonDir, "collab-clone");
  const known = readIfPresent(path)?.trim();
  if (known) return known;
  const id = randomId("k");
  if (!isWritable(repo.commonDir)) return id;
  const draft = `${path}.${id}`;
  try {
    writeFileSync(draft, `${id}\n`);
    // A link appears whole, and only for the first of several who try.
    linkSync(draft, path);
  } catch (error) {
    if (codeOf(error) !== "EEXIST") throw error;
  } finally {
    rmSync(draft, { force: true });
  }
  return readIfPresent(path)?.trim() ?? id;
}
