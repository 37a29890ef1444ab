import type { Repo } from "../../git/repo.ts";
import { isHolderAlive } from "../../store/liveness.ts";
import { codeOf } from "../../system/errors.ts";

// A session is named by the heartbeat of its `open`, or else by the process of its Claude Code.

export function claudeSessionId(pid: number): string {
  return `claude-${pid}`;
}

/** Only for hooks and `open`, which run outside the sandbox and so can see the process. */
export function isSessionAlive(repo: Repo, session: string): boolean {
  const pid = /^claude-(\d+)$/.exec(session)?.[1];
  try {
    return pid ? process.kill(Number(pid), 0) : isHolderAlive(repo, session);
  } catch (error) {
    return codeOf(error) !== "ESRCH";
  }
}
