import { chmodSync, lstatSync, readdirSync, realpathSync, rmdirSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";

/** Like `rm -rf`, but also for folders that were made read-only, as Go does with its modules. */
export function removeTree(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true });
  } catch {
    unlock(path);
    rmSync(path, { recursive: true, force: true, maxRetries: 3 });
  }
}

export function removeIfEmpty(folder: string): void {
  if (listFolder(folder).length === 0 && isPresent(folder)) rmdirSync(folder);
}

/** The names in a folder; none when it is missing or no folder. */
export function listFolder(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/** Unlike `existsSync`, true of a dangling link. */
export function isPresent(path: string): boolean {
  return stampOf(path) !== undefined;
}

/** Differs after any write to a file or link: no program can set a change time back. All folders have one stamp. */
export function stampOf(path: string): string | undefined {
  try {
    const stat = lstatSync(path);
    return stat.isDirectory() ? "folder" : `${stat.ino}:${stat.size}:${stat.ctimeMs}`;
  } catch {
    return undefined;
  }
}

/** The path with its links resolved, as far as it exists. */
export function realPathOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return dirname(path) === path ? path : join(realPathOf(dirname(path)), basename(path));
  }
}

function unlock(path: string): void {
  if (stampOf(path) !== "folder") return;
  chmodSync(path, 0o700);
  for (const name of readdirSync(path)) unlock(join(path, name));
}

/** Once a folder has more than `above` files, removes all but the newest `keep`. */
export function pruneFolder(folder: string, { above, keep }: { above: number; keep: number }): void {
  const paths = listFolder(folder).map((name) => join(folder, name));
  if (paths.length <= above) return;
  const files = paths.map((path) => ({ path, at: statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0 }));
  for (const { path } of files.sort((a, b) => b.at - a.at).slice(keep)) rmSync(path, { force: true });
}
