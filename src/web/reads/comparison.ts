import type { Context } from "../../flows/context.ts";
import { sensitiveIn } from "../../flows/review/verdict.ts";
import { decodePatch, type FileDiff, readDiff } from "../../git/diff.ts";
import { readObjects } from "../../git/objects.ts";
import { take } from "./query.ts";
import type { Query } from "./reads.ts";

export interface Comparison {
  /** Their patches are text here, not bytes. */
  files: FileDiff[];
  sensitive: string[];
}

const EXCERPT_MARGIN = 3;

export async function readComparison({ repo, config }: Context, query: Query): Promise<Comparison> {
  const files = await readDiff(repo, take(query, "from", "commit"), take(query, "to", "commit"));
  return {
    files: files.map((file) => ({ ...file, patch: file.patch && decodePatch(file.patch) })),
    sensitive: sensitiveIn(config, files),
  };
}

/** The lines around one line of a file, as a commit has it. */
export async function readExcerpt({ repo }: Context, query: Query): Promise<{ first: number; lines: string[] }> {
  const line = Number(take(query, "line", "number"));
  const [blob] = await readObjects(repo, [`${take(query, "commit", "commit")}:${take(query, "path", "text")}`], "blob");
  const first = Math.max(1, line - EXCERPT_MARGIN);
  const lines = blob && !blob.includes(0) ? blob.toString().replace(/\n$/, "").split("\n") : [];
  return { first, lines: lines.slice(first - 1, line + EXCERPT_MARGIN) };
}
