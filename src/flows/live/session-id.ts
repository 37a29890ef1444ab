import { utimesSync } from "node:fs";
import { localPath, type Repo } from "../../git/repo.ts";
import { isHolderAlive } from "../../store/liveness.ts";
import { isProcessAlive } from "../../system/process-life.ts";
import type { Context } from "../context.ts";

/** For a hook of Claude Code's: the heartbeat of the session's `open`, or else its process. */
export function claudeSessionOf({ holder, env }: Context): string {
  return holder ?? `claude-${Number(env.CLAUDE_PID) || process.ppid}`;
}

/** Only for hooks and `open`, which run outside the sandbox and so can see the process. */
export function isSessionAlive(repo: Repo, session: string): boolean {
  const pid = /^claude-(\d+)$/.exec(session)?.[1];
  return pid ? isProcessAlive(Number(pid)) : isHolderAlive(repo, session);
}

/** The file that names the session's one listener. Its time is 0 until a turn uses a tool. */
export function listenerPath(repo: Repo, session: string): string {
  return localPath(repo, "listeners", encodeURIComponent(session));
}

export function noteToolUse(context: Context): void {
  try {
    utimesSync(listenerPath(context.repo, claudeSessionOf(context)), context.now(), context.now());
  } catch {
    // Nothing is listening.
  }
}
