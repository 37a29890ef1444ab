import { accessSync, chmodSync, constants, statSync, writeFileSync } from "node:fs";
import { writeAtomically } from "./files.ts";
import { isPresent, realPathOf } from "./folders.ts";

/**
 * Writes a file of the person's, which a full disk or a kill must not cut short. It keeps its mode and its links:
 * AGENTS.md is often a link to CLAUDE.md.
 */
export function rewriteFile(path: string, content: string | Buffer): void {
  const stat = statSync(path, { throwIfNoEntry: false });
  // A new file in its place would cut off a hard link, or replace a link whose target is still to be made.
  const isInPlace = stat ? stat.nlink > 1 : isPresent(path);
  if (stat) accessSync(path, constants.W_OK);
  if (isInPlace) writeFileSync(path, content);
  else writeAtomically(realPathOf(path), content, stat?.mode);
  // The umask has had its say in the new file's mode.
  if (stat && statSync(path).mode !== stat.mode) chmodSync(path, stat.mode);
}
