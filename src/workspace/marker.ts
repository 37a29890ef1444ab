import { rmSync, statSync } from "node:fs";
import type { Env } from "../system/env.ts";
import { isWritable, readIfPresent, removeFile, under, writeAtomically, writeCache } from "../system/files.ts";
import { listFolder } from "../system/folders.ts";

// While this file is in a worktree's git dir, the sh hooks ask gitcollab about each commit there. It decides nothing
// itself, apart from telling who made a handoff that is not recorded yet.

/** The identifying variables of whoever left the marker. */
export function readMarker(gitDir: string): Env | undefined {
  const text = readIfPresent(markerPath(gitDir));
  return text === undefined ? undefined : variablesIn(text);
}

/** A copy of the marker that a hook leaves for each handoff, with where HEAD was. */
export interface Slip {
  path: string;
  gitDir: string;
  marker: Env;
  branch?: string;
  commit: string;
}

/** Oldest first. One that is still being written is left out. */
export function readSlips(gitDir: string): Slip[] {
  const paths = listFolder(gitDir).flatMap((name) => (name.startsWith("collab-handoff-") ? under(gitDir, name) : []));
  const writtenAt = (path: string) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return paths
    .sort((a, b) => writtenAt(a) - writtenAt(b))
    .flatMap((path) => {
      const { TIP: commit = "", HEAD = "", ...marker } = variablesIn(readIfPresent(path) ?? "");
      const branch = /^ref: refs\/heads\/(.+)$/.exec(HEAD)?.[1];
      return HEAD && /^[0-9a-f]{40,64}$/.test(commit) ? { path, gitDir, marker, branch, commit } : [];
    });
}

export function clearSlip({ path, gitDir }: Slip): void {
  if (isWritable(gitDir)) removeFile(path);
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
  return removeFile(under(gitDir, "collab-ticket"));
}

/** The last head of a worktree under which no handoff was waiting. Git need not be asked about it again. */
export function readQuietHead(gitDir: string): string | undefined {
  return readIfPresent(under(gitDir, "collab-quiet"));
}

export function writeQuietHead(gitDir: string, head: string): void {
  writeCache(under(gitDir, "collab-quiet"), head);
}

function markerPath(gitDir: string): string {
  return under(gitDir, "collab-handoff");
}

function variablesIn(text: string): Env {
  return Object.fromEntries([...text.matchAll(/^(\w+)=(.*)$/gm)].map(([, name, value]) => [name, value]));
}
