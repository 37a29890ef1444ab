import { rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { readIfPresent, writeAtomically } from "../../system/files.ts";
import { isPresent, realPathOf, removeIfEmpty } from "../../system/folders.ts";

/** Settings that a CLI takes only from a file in a folder of its own in the checkout. */
export interface SessionFile {
  folder: string;
  name: string;
  settings: object;
}

/**
 * Puts the file there, hidden from git, until the returned function is called. Nothing, and nothing written, where the
 * project has a file of its own in the way.
 */
export function lendFile(checkout: string, { folder, name, settings }: SessionFile): (() => void) | undefined {
  const file = join(checkout, folder, name);
  const ignore = join(checkout, folder, ".gitignore");
  const files = [
    { path: ignore, text: `# While \`gitcollab open\` runs\n/.gitignore\n/${name}\n` },
    { path: file, text: `${JSON.stringify(settings, null, 2)}\n` },
  ];
  // A file with the very same text was left by a session that was killed.
  const isTaken = files.some(({ path, text }) => isPresent(path) && readIfPresent(path) !== text);
  if (isTaken || realPathOf(dirname(file)) !== join(realPathOf(checkout), folder)) return undefined;
  for (const { path, text } of files) writeAtomically(path, text);
  return () => {
    for (const { path, text } of files) if (readIfPresent(path) === text) rmSync(path);
    removeIfEmpty(dirname(file));
  };
}
