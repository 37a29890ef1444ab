import type { Context } from "../../flows/context.ts";
import { decideAndDispatch } from "../../flows/dispatch.ts";
import { castRoles } from "../../flows/drive/cast.ts";
import { findFooting, startHelper } from "../../flows/share/helpers.ts";
import { pickOne } from "../../flows/share/pick.ts";
import type { Survey } from "../../flows/survey.ts";
import { resolveRevision } from "../../git/refs.ts";
import { findUnsavedWork } from "../../git/unsaved-work.ts";
import { isPrefixOf, randomId, short } from "../../model/ids.ts";
import type { State } from "../../model/state.ts";
import { findTask, hindranceTo, type Task } from "../../model/task.ts";
import { titleOf } from "../../model/text.ts";
import { keepCommit } from "../../store/keep.ts";
import { loadState } from "../../store/snapshot.ts";
import { searchJournal } from "../../store/stories.ts";
import { CollabError, usageError } from "../../system/errors.ts";
import { taskData, taskLine } from "../../views/share/task.ts";
import { lines } from "../../views/style.ts";
import type { Outcome } from "../definition.ts";
import { requireMayDrive } from "../unattended/run.ts";
import { parsePaths } from "./paths.ts";
import { ownClaim } from "./task-act.ts";

interface Input {
  description: string;
  paths?: string[];
  ruledOut?: string[];
  example?: string;
  after?: string[];
  to?: string;
}

export async function addTask(context: Context, { description, ruledOut = [], to, ...input }: Input): Promise<Outcome> {
  const { repo } = context;
  const helper = to && requireHelper(context, to);
  const paths = parsePaths(context, input.paths);
  const example = input.example && (await resolveRevision(repo, `${input.example}^{commit}`));
  if (input.example && !example) throw usageError(`${input.example} is no commit`, "name one, such as HEAD");
  const { task, found } = await decideAndDispatch(context, async (tx, found) => {
    const after = await Promise.all((input.after ?? []).map((typed) => stillToDo(context, tx.state, typed)));
    const footing = await findFooting(context, found);
    const filed = tx.add({
      type: "filed",
      task: randomId("t"),
      title: titleOf(description),
      description,
      ruledOut,
      example,
      paths,
      after: after.flat(),
      footing,
    });
    return { task: findTask(tx.state, filed.task) as Task, found };
  });
  for (const commit of new Set([example, task.footing?.commit])) if (commit) await keepCommit(repo, commit);
  if (!helper) return { data: taskData(task), text: taskLine(task) };
  requireStartable(found, task, helper);
  return give(context, found, task, helper);
}

export async function giveTask(context: Context, { id, to }: { id?: string; to: string }): Promise<Outcome> {
  const helper = requireHelper(context, to);
  const { found, task } = await decideAndDispatch(context, (tx, found) => {
    const { tasks } = tx.state;
    const obvious = tasks.filter((each) => each.standing.state === "open" || ownClaim(context, tx, each));
    const task = pickOne("task", tasks, id, obvious);
    const claim = ownClaim(context, tx, task);
    if (claim) tx.add({ type: "released", task: task.id, claim: claim.id, text: `given to ${helper}` });
    // Throwing here keeps the giver's claim.
    requireStartable(found, task, helper);
    return { found, task };
  });
  return give(context, found, task, helper);
}

function requireStartable({ state, clone }: Survey, task: Task, helper: string): void {
  const hindrance = hindranceTo(state, task, helper, clone);
  if (hindrance)
    throw new CollabError(`${task.id} is on the board, but ${helper} cannot start: ${hindrance}`, {
      hint: `later: \`gitcollab task give ${task.id} --to ${helper}\``,
    });
}

async function give(context: Context, { here }: Survey, task: Task, helper: string): Promise<Outcome> {
  const unsaved = context.caller.kind === "agent" && here && (await findUnsavedWork(context.repo, here));
  const change = await startHelper(context, task.id, helper);
  const now = findTask(await loadState(context.repo), task.id) ?? task;
  return {
    data: { ...taskData(now), change: change.id },
    text: lines(
      taskLine(now),
      `${helper} works on it unattended in ${change.id}, from ${short(change.drive?.start ?? "")}. \`gitcollab show ${change.id} --follow\` shows how it goes.`,
      unsaved ? `note: it does not see your ${unsaved}` : undefined,
      change.footing &&
        !change.footing.change &&
        "note: it lands only with your commit, so hand that off too, without amending it",
    ),
  };
}

/** Before anything is filed: the caller may start agents, and the helper and its reviewer are there. */
function requireHelper(context: Context, name: string): string {
  requireMayDrive(context);
  return castRoles(context, undefined, { driver: name }).driver;
}

/** The dependency's id, or nothing when it is done already. */
async function stillToDo({ repo }: Context, { tasks }: State, typed: string): Promise<string[]> {
  const isOpen = tasks.some(({ id }) => isPrefixOf(typed, id));
  const [last] = isOpen ? [] : await searchJournal(repo, [`"task":"${typed.toLowerCase().replace(/^(t-)?/, "t-")}`], 1);
  return last?.type === "task-closed" && last.outcome === "done" ? [] : [pickOne("task", tasks, typed).id];
}
