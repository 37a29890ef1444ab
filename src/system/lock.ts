import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf } from "./errors.ts";

export type Release = () => Promise<void>;

export interface LockOptions {
  /** How long after its holder's last heartbeat the lock may be taken over. */
  staleMs?: number;
  signal?: AbortSignal;
}

/** For a caller that is about to wait, and will be in a hurry afterwards. */
export function preloadLocks(): void {
  void import("proper-lockfile");
}

export async function tryLock(path: string, { staleMs = 10_000 }: LockOptions = {}): Promise<Release | undefined> {
  const { lockSync } = await import("proper-lockfile");
  mkdirSync(dirname(path), { recursive: true });
  try {
    // The asynchronous form would start Node's pool of threads, which takes longer than the lock does.
    const release = lockSync(path, { realpath: false, stale: staleMs, onCompromised: () => {} });
    return async () => {
      try {
        release();
      } catch {
        // The lock was taken over, so there is nothing to release.
      }
    };
  } catch (error) {
    if (codeOf(error) === "ELOCKED") return undefined;
    throw error;
  }
}

export async function withLock<T>(path: string, work: () => Promise<T>, options: LockOptions = {}): Promise<T> {
  for (let tries = 1; ; tries++) {
    const release = await tryLock(path, options);
    if (release) return work().finally(release);
    await sleep(Math.random() * Math.min(10 * tries, 200), undefined, { signal: options.signal });
  }
}
