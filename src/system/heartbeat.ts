import { readlinkSync, rmSync } from "node:fs";
import { hostname } from "node:os";
import { readJsonCache, writeAtomically } from "./files.ts";
import { isProcessAlive } from "./process-life.ts";

export const BEAT_MS = 2000;
export const HEARTBEAT_STALE_MS = 12_000;

interface Beat {
  at: number;
  pid: number;
  /** Where that pid means something. */
  realm: string;
}

/** Beats into a file until the returned function is called. */
export function startHeartbeat(path: string): () => void {
  const realm = ownRealm();
  const beat = () => writeAtomically(path, JSON.stringify({ at: Date.now(), pid: process.pid, realm } satisfies Beat));
  beat();
  const timer = setInterval(() => {
    try {
      beat();
    } catch {
      // A beat that cannot be written reads as a death, which is the safe side.
    }
  }, BEAT_MS).unref();
  return () => {
    clearInterval(timer);
    rmSync(path, { force: true });
  };
}

/** A pid never shows that a process is alive. It shows sooner that one is dead, but not from inside a sandbox. */
export function isBeating(path: string): boolean {
  const beat = readJsonCache<Beat>(path);
  if (!beat || !(Math.abs(Date.now() - beat.at) < HEARTBEAT_STALE_MS)) return false;
  return beat.realm !== ownRealm() || isProcessAlive(beat.pid);
}

function ownRealm(): string {
  try {
    return `${hostname()} ${readlinkSync("/proc/self/ns/pid")}`;
  } catch {
    return process.platform === "linux" ? `unknown ${Math.random()}` : hostname();
  }
}
