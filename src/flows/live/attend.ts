import { becomeHolder, type Holder, presenceOf } from "../../store/liveness.ts";
import { messageOf } from "../../system/errors.ts";
import { type Context, contextFor } from "../context.ts";
import { dispatch } from "../dispatch.ts";
import { releaseClaims } from "../share/leases.ts";
import { asOnlooker, watchRepository } from "./watch.ts";

export interface Attendance {
  /** The heartbeat with which the agent's claims end. */
  holder: string;
  /** Runs a task beside the session. Its context's signal aborts when the session ends. */
  alongside(task: (context: Context) => Promise<void>): void;
  /** Says that the session can be woken, so that no headless turn takes its messages or its worktree. */
  bePresent(): void;
  leave(): Promise<void>;
}

/** Stays beside a live agent's session, outside its sandbox, and starts the reviews that the session cannot. */
export function attend(started: Context): Attendance {
  const holder = becomeHolder(started.repo);
  const leaving = new AbortController();
  const context = { ...started, holder: holder.id, signal: leaving.signal };
  const tasks: Promise<void>[] = [];
  let presence: Holder | undefined;
  const warn = (error: unknown) => context.progress(`warning: ${messageOf(error)}`);
  const alongside: Attendance["alongside"] = (task) => void tasks.push(task(context).catch(warn));
  alongside(watchRepository);
  return {
    holder: holder.id,
    alongside,
    bePresent() {
      presence ??= becomeHolder(context.repo, presenceOf(context.caller.name));
    },
    async leave() {
      leaving.abort();
      await Promise.all(tasks);
      presence?.release();
      holder.release();
      const last = contextFor({ ...context, signal: new AbortController().signal }, asOnlooker(context.repo));
      if (!last.approved) return;
      // It may have handed off in its last moment, and messages that it did not get now need a headless turn.
      await releaseClaims(last, holder.id)
        .then(() => dispatch(last))
        .catch(warn);
    },
  };
}
