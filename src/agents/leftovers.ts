import { rmdirSync } from "node:fs";
import { join } from "node:path";
import { listFolder, stampOf } from "../system/folders.ts";

/** Gives the function that removes the empty dot-folders which a CLI's sandbox makes in the checkout to mount over. */
export function watchLeftovers(cwd: string): () => void {
  const before = new Set(listFolder(cwd));
  return () => {
    for (const name of listFolder(cwd)) if (name.startsWith(".") && !before.has(name)) removeHollow(join(cwd, name));
  };
}

function removeHollow(path: string): void {
  if (stampOf(path) !== "folder") return;
  for (const name of listFolder(path)) removeHollow(join(path, name));
  try {
    rmdirSync(path);
  } catch {
    // It holds a file, so it is the agent's work.
  }
}
