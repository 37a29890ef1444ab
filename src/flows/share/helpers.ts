import { spawn } from "node:child_process";
import { closeSync, openSync } from "node:fs";
import { taskStatement } from "../../agents/prompts/task.ts";
import { isAncestor } from "../../git/history.ts";
import { localPath } from "../../git/repo.ts";
import { type Change, lastRound } from "../../model/change/change.ts";
import { findChange } from "../../model/state.ts";
import type { Task } from "../../model/task.ts";
import { openJournalBell } from "../../store/liveness.ts";
import { loadState } from "../../store/snapshot.ts";
import { CollabError } from "../../system/errors.ts";
import { launcherPath } from "../../system/installation.ts";
import type { Context } from "../context.ts";
import { dispatch } from "../dispatch.ts";
import { castRoles } from "../drive/cast.ts";
import { drive } from "../drive/drive.ts";
import { chooseBranch } from "../drive/seat.ts";
import { newRun, type RunOptions } from "../drive/start.ts";
import { requireTarget } from "../handoff/ahead.ts";
import { changesIn } from "../handoff/whereabouts.ts";
import type { Survey } from "../survey.ts";
import { addClaim } from "./leases.ts";
import { pickOne } from "./pick.ts";

export type HelperOptions = Omit<RunOptions, "holder" | "task" | "files">;

/** Claims a task for a driver and drives it to approval, on top of the commit that its lead stood on. */
export async function runTask(context: Context, typed: string, options: HelperOptions): Promise<Change> {
  const { config } = context;
  const change = await drive(context, async (tx, found, holder) => {
    const task = pickOne("task", tx.state.tasks, typed);
    const underWay = tx.state.changes.find(({ forTask }) => forTask === task.id);
    if (underWay)
      throw new CollabError(`${underWay.id} carries out ${task.id} already`, {
        hint: `go on with \`gitcollab resume ${underWay.id}\`, or reject it`,
      });
    const { driver, panel } = castRoles(context, undefined, { ...options, holder });
    addClaim(context, tx, task, driver, holder);
    const footing = (await findFooting(context, found)) ?? (await footingOf(context, found, task));
    const start = footing?.commit ?? (await requireTarget(context.repo, config.base));
    const branch = await chooseBranch(context, found, driver, start);
    const opens = {
      title: task.title,
      author: driver,
      target: config.base,
      task: taskStatement(task),
      forTask: task.id,
      footing,
    };
    const { change: id } = tx.add({
      ...newRun(context, { ...options, holder }),
      opens,
      driver,
      ...panel,
      branch,
      start,
    });
    return findChange(tx.state, id) as Change;
  });
  // That finishes the task, or releases it now that the run's heartbeat is gone.
  await dispatch(context);
  return change;
}

/** Starts `runTask` in a process of its own, which outlives the lead's command. Gives the helper's change. */
export async function startHelper(context: Context, task: string, helper: string): Promise<Change> {
  const { repo, caller } = context;
  const bell = openJournalBell(repo);
  const logPath = localPath(repo, "worker.log");
  const log = openSync(logPath, "a");
  const env = {
    ...repo.env,
    GITCOLLAB_SESSION: undefined,
    GITCOLLAB_AGENT: caller.kind === "agent" ? caller.name : undefined,
  };
  const args = [launcherPath, "run", `--from-task=${task}`, `--driver=${helper}`];
  const child = spawn(process.execPath, args, {
    cwd: repo.cwd,
    env,
    detached: true,
    stdio: ["ignore", "ignore", log],
    windowsHide: true,
  });
  closeSync(log);
  const ended = new AbortController();
  child.on("error", () => ended.abort()).on("exit", () => ended.abort());
  try {
    for (;;) {
      const hasEnded = ended.signal.aborted;
      const change = (await loadState(repo)).changes.find(
        ({ forTask, author }) => forTask === task && author === helper,
      );
      if (change) return change;
      if (hasEnded)
        throw new CollabError(`${helper} could not take up ${task}`, {
          hint: `the reason is at the end of ${logPath}`,
        });
      await bell.next(undefined, ended.signal);
    }
  } finally {
    bell.close();
    child.unref();
  }
}

/** The commit that a calling agent stands on, where the base does not have it yet. */
export async function findFooting({ repo, config, caller }: Context, found: Survey): Promise<Task["footing"]> {
  const head = caller.kind === "agent" ? found.here?.head : undefined;
  if (!found.here || !head || (await isAncestor(repo, head, await requireTarget(repo, config.base)))) return undefined;
  return { commit: head, change: changesIn(found, found.here).at(-1)?.id };
}

/** The task's footing as it stands now: the lead's change may have had more rounds, or have closed. */
async function footingOf({ repo, config }: Context, { state, clone }: Survey, task: Task): Promise<Task["footing"]> {
  const { footing } = task;
  if (!footing || task.clone !== clone) return undefined;
  const lead = findChange(state, footing.change);
  const commit = lead && lastRound(lead)?.commit;
  if (commit && !(await isAncestor(repo, commit, footing.commit))) return { commit, change: lead.id };
  const hasClosed = footing.change !== undefined && !lead;
  return hasClosed || (await isAncestor(repo, footing.commit, await requireTarget(repo, config.base)))
    ? undefined
    : footing;
}
