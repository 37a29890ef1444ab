import { readFileSync } from "node:fs";
import { codeOf } from "./errors.ts";

/** In a container with no init, a process that has ended stays a zombie, which still takes signals. */
export function isProcessAlive(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return !/\) Z [^)]*$/.test(readFileSync(`/proc/${pid}/stat`, "latin1"));
  } catch (error) {
    return codeOf(error) !== "ESRCH";
  }
}
