import type { Change } from "../../model/change/change.ts";
import { isReady, type Task } from "../../model/task.ts";
import { loadState } from "../../store/snapshot.ts";
import { CollabError } from "../../system/errors.ts";
import type { Context } from "../context.ts";
import { dispatch } from "../dispatch.ts";
import { buildersBut, castRoles } from "../drive/cast.ts";
import { inSeries } from "../drive/series.ts";
import { type HelperOptions, runTask } from "./helpers.ts";

/** What stopped a builder for one of these would stop its next task too. */
const LASTING = ["stopped", "quota", "setup", "turns", "failed"];

/** Works through the ready tasks, one at a time for each builder. A task is tried once. */
export function runBoard(context: Context, options: HelperOptions): Promise<Change[]> {
  return inSeries(context, undefined, (stoppable, isStopped) => runTasks(stoppable, options, isStopped));
}

async function runTasks(context: Context, options: HelperOptions, isStopped: () => boolean): Promise<Change[]> {
  const builders = options.driver ? [options.driver] : buildersBut(context.config, options.reviewers);
  for (const driver of builders) castRoles(context, undefined, { ...options, driver });
  const fit = new Set(builders);
  const tried = new Set<string>();
  const changes: Change[] = [];
  const isOver = () => isStopped() || changes.some(({ hold }) => hold?.reason === "stopped");
  const work = async (driver: string) => {
    while (fit.has(driver) && !isOver()) {
      const { state, clone } = await dispatch(context);
      // The person takes up another clone's task by name; nothing that was synced starts a model by itself.
      const task = state.tasks.find(
        (each) => each.clone === clone && !tried.has(each.id) && isReady(state, each, driver, clone),
      );
      if (!task || isOver()) return;
      tried.add(task.id);
      const change = await attemptTask(context, task, { ...options, driver });
      if (change === "taken") tried.delete(task.id);
      else if (change) {
        changes.push(change);
        if (LASTING.includes(change.hold?.reason ?? "")) fit.delete(driver);
      }
    }
  };
  // A builder that found only paths that another owned looks again once that one has ended.
  for (let before = -1; before < changes.length; ) {
    before = changes.length;
    const failure = (await Promise.allSettled([...fit].map(work))).find(({ status }) => status === "rejected");
    if (failure) throw (failure as PromiseRejectedResult).reason;
  }
  return changes;
}

/** "taken" where someone was quicker to claim the task or its paths. */
async function attemptTask(
  context: Context,
  { id, clone }: Task,
  options: HelperOptions & { driver: string },
): Promise<Change | "taken" | undefined> {
  const progress = (text: string) => context.progress(text.replace(/^/gm, `${id}  `));
  // It builds on the commit of the task's lead, not on the caller's, and cannot stop to ask.
  const own: Context = { ...context, repo: { ...context.repo, ownGitDir: "" }, prompter: undefined, progress };
  try {
    return await runTask(own, id, options);
  } catch (error) {
    if (!(error instanceof CollabError)) throw error;
    const now = await loadState(context.repo);
    if (now.tasks.some((each) => each.id === id && !isReady(now, each, options.driver, clone))) return "taken";
    progress(`not started: ${error.message}`);
    return undefined;
  }
}
