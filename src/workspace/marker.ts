import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Env } from "../system/env.ts";
import { isWritable, readIfPresent, removeFile, writeAtomically, writeCache } from "../system/files.ts";

// While this file is in a worktree's git dir, the sh hooks ask gitcollab about each commit there. It decides nothing
// itself, apart from telling who made a handoff that is not recorded yet.

/** The identifying variables of whoever left the marker. */
export function readMarker(gitDir: string): Env | undefined {
  const text = readIfPresent(markerPath(gitDir));
  if (text === undefined) return undefined;
  return Object.fromEntries([...text.matchAll(/^(\w+)=(.*)$/gm)].map(([, name, value]) => [name, value]));
}

export function writeMarker(gitDir: string, agent: string | undefined): void {
  if (isWritable(gitDir)) writeAtomically(markerPath(gitDir), `GITCOLLAB_AGENT=${agent ?? ""}\n`);
}

/** A marker that was left after `before` is for a commit that the caller has not seen. */
export function clearMarker(gitDir: string, before: Date): void {
  const stat = statSync(markerPath(gitDir), { throwIfNoEntry: false });
  if (stat && stat.mtime <= before && isWritable(gitDir)) rmSync(markerPath(gitDir), { force: true });
}

/** How long ago a hook or `handoff` left the marker. */
export function markerAgeMs(gitDir: string): number | undefined {
  const stat = statSync(markerPath(gitDir), { throwIfNoEntry: false });
  return stat && Date.now() - stat.mtimeMs;
}

/** For a worker that was started before its commit was made: true when it is too early. See hooks/hook.sh. */
export function takeTicket(gitDir: string): boolean {
  return removeFile(join(gitDir, "collab-ticket"));
}

/** The last head of a worktree under which no handoff was waiting. Git need not be asked about it again. */
export function readQuietHead(gitDir: string): string | undefined {
  return readIfPresent(join(gitDir, "collab-quiet"));
}

export function writeQuietHead(gitDir: string, head: string): void {
  writeCache(join(gitDir, "collab-quiet"), head);
}

function markerPath(gitDir: string): string {
  return join(gitDir, "collab-handoff");
}
