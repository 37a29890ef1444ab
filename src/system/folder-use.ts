import { existsSync, readdirSync, readlinkSync } from "node:fs";
import { isWithin } from "./files.ts";

/** Whether a process works in this folder. Only Linux tells; elsewhere the answer is no. */
export function isFolderInUse(folder: string): boolean {
  const pids = existsSync("/proc/self/cwd") ? readdirSync("/proc").filter((name) => /^\d+$/.test(name)) : [];
  return pids.some((pid) => {
    try {
      return isWithin(folder, readlinkSync(`/proc/${pid}/cwd`));
    } catch {
      // It has ended, or is another user's.
      return false;
    }
  });
}
