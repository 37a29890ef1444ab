import { type FSWatcher, mkdirSync, watch } from "node:fs";

/** Tells a waiting process that something changed in a folder, with no polling. */
export interface Bell {
  /** True as soon as it has rung since the last call; false after `ms`, or when `signal` aborts. */
  next(ms?: number, signal?: AbortSignal): Promise<boolean>;
  close(): void;
}

const UNWATCHED_RETRY_MS = 1000;

export function openBell(folders: string[]): Bell {
  let hasRung = false;
  let wake: (() => void) | undefined;
  const ring = () => {
    hasRung = true;
    wake?.();
  };
  const watchers = folders.map((folder) => tryWatch(folder, ring));
  const isDeaf = watchers.includes(undefined);
  return {
    async next(ms, signal) {
      if (!hasRung && !signal?.aborted) {
        const done = await new Promise<() => void>((resolve) => {
          const timers = [
            ms === undefined ? undefined : setTimeout(() => wake?.(), ms),
            isDeaf ? setTimeout(ring, UNWATCHED_RETRY_MS) : undefined,
          ];
          const finish = () =>
            resolve(() => {
              timers.forEach(clearTimeout);
              signal?.removeEventListener("abort", finish);
            });
          wake = finish;
          signal?.addEventListener("abort", finish);
        });
        done();
      }
      const rang = hasRung;
      hasRung = false;
      return rang;
    },
    close() {
      for (const watcher of watchers) watcher?.close();
      wake?.();
    },
  };
}

/** Nothing where the system has no watches left, or the folder cannot be made. */
function tryWatch(folder: string, ring: () => void): FSWatcher | undefined {
  try {
    mkdirSync(folder, { recursive: true });
    return watch(folder, ring).on("error", ring);
  } catch {
    return undefined;
  }
}
