import { readFileSync } from "node:fs";
import type { Env } from "../system/env.ts";
import { isWritable } from "../system/files.ts";

/**
 * Whether this process is inside an agent's sandbox, where a reviewer would have no network and would die with the
 * command that started it. `CODEX_SANDBOX_NETWORK_DISABLED` is no sign: commands that a rule lets out have it too.
 */
export function isConfined(env: Env, { commonDir }: { commonDir: string }): boolean {
  if (env.SANDBOX_RUNTIME || env.CODEX_SANDBOX) return true;
  return !isWritable(commonDir) || firstProcess().includes("codex-linux-sandbox");
}

/** On Linux, Codex sets no variable, but its helper is process 1 of each command's namespace. */
function firstProcess(): string {
  try {
    return readFileSync("/proc/1/cmdline", "latin1");
  } catch {
    return "";
  }
}
