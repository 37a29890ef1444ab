import type { Context } from "../../flows/context.ts";
import { decideAndDispatch, dispatch } from "../../flows/dispatch.ts";
import { reject } from "../../flows/land/reject.ts";
import { pickChange } from "../../flows/pick.ts";
import type { Survey } from "../../flows/survey.ts";
import type { Change } from "../../model/change/change.ts";
import type { Task } from "../../model/task.ts";
import { CollabError } from "../../system/errors.ts";
import { lines } from "../../views/style.ts";
import type { Outcome } from "../definition.ts";
import { rejectPlan } from "../unattended/plan-reject.ts";
import { findSubject } from "./subject.ts";

export async function rejectSubject(
  context: Context,
  { id, message, yes }: { id?: string; message?: string; yes?: boolean },
): Promise<Outcome> {
  const found = await dispatch(context);
  const subject = findSubject(found, id, () => true);
  const confirm = async (what: string) => {
    if (!id && !yes && context.prompter && !(await context.prompter.confirm(`Reject ${what}?`, false)))
      throw new CollabError("nothing was rejected");
  };
  if (subject.kind === "change") {
    const change = pickChange(context, found, id, { described: "open", test: () => true });
    await confirm(`${change.id} (${change.title})`);
    return rejectChange(context, found, change, message);
  }
  await confirm(`the ${subject.kind} ${subject.id}`);
  if (subject.kind === "plan") return rejectPlan(context, subject.id, message);
  if (subject.kind === "task") return rejectTask(context, found, subject.task, message);
  const { name } = subject.proposal;
  await decideAndDispatch(context, (tx) =>
    tx.add({ type: "proposal-closed", proposal: subject.id, name, outcome: "rejected" }),
  );
  return { data: { id: subject.id, state: "rejected" }, text: `Rejected the proposed agent ${name}` };
}

async function rejectChange(
  context: Context,
  found: Survey,
  change: Change,
  reason: string | undefined,
): Promise<Outcome> {
  const { rescue, note } = await reject(context, found, change, reason);
  // A task that it carried out is open again.
  if (found.state.tasks.length > 0) await dispatch(context);
  return {
    data: { id: change.id, state: "rejected", rescue, note },
    text: lines(
      `Rejected ${change.id}: ${change.title}`,
      rescue && `Its commits are kept at ${rescue}`,
      note && `note: ${note}`,
    ),
  };
}

/** Finished work goes back to the board. A task that is not finished is dropped. A helper's change for it is rejected. */
async function rejectTask(
  context: Context,
  found: Survey,
  { id, standing }: Task,
  text: string | undefined,
): Promise<Outcome> {
  const isFinished = standing.state === "awaiting-acceptance";
  const work = found.state.changes.find(({ forTask }) => forTask === id);
  const rejected = work && (await reject(context, found, work, text));
  await decideAndDispatch(context, (tx) => {
    const isStillFinished = tx.state.tasks.some(
      (task) => task.id === id && task.standing.state === "awaiting-acceptance",
    );
    if (!isFinished) tx.add({ type: "task-closed", task: id, outcome: "dropped", text });
    else if (isStillFinished) tx.add({ type: "returned", task: id, text: text ?? "no reason was given" });
    else if (text) tx.add({ type: "noted", task: id, text });
  });
  return {
    data: { id, state: isFinished ? "open" : "dropped", rescue: rejected?.rescue },
    text: lines(
      isFinished ? `${id} is back on the board; reject it again to drop it.` : `Dropped ${id}`,
      rejected?.rescue && `The commits of ${work?.id} are kept at ${rejected.rescue}`,
    ),
  };
}
