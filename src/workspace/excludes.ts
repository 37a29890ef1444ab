import { join } from "node:path";
import type { Repo } from "../git/repo.ts";
import { readIfPresent } from "../system/files.ts";
import { type Marks, removeBlock, writeBlock } from "./marked-block.ts";

const marks: Marks = { start: "# gitcollab:start", end: "# gitcollab:end" };

/** Keeps files, named from the top of a checkout, out of `git status` in every checkout of this clone. */
export function exclude(repo: Repo, files: string[]): void {
  const all = new Set([...listExcluded(repo), ...files]);
  writeBlock(excludeFile(repo), marks, [...all].map((file) => `/${file}`).join("\n"));
}

export function listExcluded(repo: Repo): string[] {
  const lines = readIfPresent(excludeFile(repo))?.split(/\r?\n/) ?? [];
  const start = lines.indexOf(marks.start);
  return start < 0 ? [] : lines.slice(start + 1, lines.indexOf(marks.end)).map((line) => line.slice(1));
}

export function clearExcluded(repo: Repo): void {
  removeBlock(excludeFile(repo), marks);
}

function excludeFile(repo: Repo): string {
  return join(repo.commonDir, "info", "exclude");
}
