import { spawn } from "node:child_process";
import { closeSync, mkdirSync, openSync } from "node:fs";
import { isConfined } from "../agents/confinement.ts";
import { localPath } from "../git/repo.ts";
import { startableJobs } from "../model/change/jobs.ts";
import { isWritable } from "../system/files.ts";
import { launcherPath } from "../system/installation.ts";
import { settleGuard } from "../workspace/guard.ts";
import type { Context } from "./context.ts";
import { sleepersOf } from "./share/chat.ts";
import { type Survey, settleMarkers, survey } from "./survey.ts";
import { rehearse, type Transaction, transact } from "./transact.ts";

/** Records what git shows and starts whatever is pending. Calling it again, from any process, doubles nothing. */
export async function dispatch(context: Context): Promise<Survey> {
  const canWrite = isWritable(context.repo.commonDir);
  return canWrite
    ? await decideAndDispatch(context, (_, found) => found)
    : rehearse(context, (tx) => survey(context, tx));
}

/** A decision on the state as git shows it now, then a dispatch of whatever that leaves pending. */
export async function decideAndDispatch<T>(
  context: Context,
  decide: (tx: Transaction, found: Survey) => T | Promise<T>,
): Promise<T> {
  const { found, result } = await transact(context, async (tx) => {
    const found = await survey(context, tx);
    return { found, result: await decide(tx, found) };
  });
  settleMarkers(found);
  const { state, clone } = found;
  settleGuard(context.repo, state);
  const isPending =
    startableJobs(state, clone, context.config.limits.reviewers).length + sleepersOf(context, state, clone).length > 0;
  if (isPending && context.approved && !isConfined(context.env, context.repo)) startWorker(context);
  return result;
}

/** The state as git shows it now, for commands that only read. */
export function look(context: Context): Promise<Survey> {
  return rehearse(context, (tx) => survey(context, tx));
}

function startWorker({ repo }: Context): void {
  mkdirSync(localPath(repo), { recursive: true });
  const log = openSync(localPath(repo, "worker.log"), "a");
  // The worker is nobody's turn, whoever started it.
  const env = { ...repo.env, GIT_DIR: repo.commonDir, GITCOLLAB_TURN: undefined, GITCOLLAB_SESSION: undefined };
  spawn(process.execPath, [launcherPath, "hook", "work"], {
    cwd: repo.commonDir,
    env,
    detached: true,
    stdio: ["ignore", log, log],
    windowsHide: true,
  })
    .on("error", () => {})
    .unref();
  closeSync(log);
}
