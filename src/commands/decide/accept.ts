import type { Context } from "../../flows/context.ts";
import { decideAndDispatch, dispatch } from "../../flows/dispatch.ts";
import { addApproval } from "../../flows/plan/take-up.ts";
import { restack } from "../../flows/share/restack.ts";
import type { Survey } from "../../flows/survey.ts";
import { awaitChange } from "../../flows/wait.ts";
import type { Change } from "../../model/change/change.ts";
import { phaseOf } from "../../model/change/phase.ts";
import { isPrefixOf } from "../../model/ids.ts";
import type { Plan } from "../../model/plan.ts";
import { nextSlice, topSlice } from "../../model/slices.ts";
import { findChange } from "../../model/state.ts";
import type { Task } from "../../model/task.ts";
import { CollabError, usageError } from "../../system/errors.ts";
import { planText } from "../../views/share/plan.ts";
import { taskText } from "../../views/share/task.ts";
import type { Outcome } from "../definition.ts";
import { carryOn } from "../unattended/plan-gate.ts";
import { requireMayDrive } from "../unattended/run.ts";
import { type AcceptInput, acceptChange } from "./accept-change.ts";
import { acceptProposal } from "./accept-proposal.ts";
import { confirmAcceptance } from "./confirm.ts";
import { findSubject, requireOwnClone, type Subject } from "./subject.ts";

export async function accept(context: Context, input: AcceptInput & { swap?: boolean }): Promise<Outcome> {
  const found = await dispatch(context);
  const isApproved = (change: Change) => phaseOf(change) === "approved";
  const isForChange = !input.id && (input.override || input.commit || input.onlyApproved);
  const subject = findSubject(found, input.id, (change) => Boolean(isForChange) || isApproved(change));
  if (input.yes && !input.id) requireNamed(found, subject);
  switch (subject.kind) {
    case "change": {
      const [only, other] = found.state.changes.filter((change) =>
        input.id ? isPrefixOf(input.id, change.id) : isApproved(change),
      );
      return only && !other ? acceptWork(context, found, only, input) : acceptChange(context, input, found);
    }
    case "task":
      return acceptTask(context, found, subject.task, input);
    case "plan":
      return acceptPlan(context, found, subject.plan, input);
    case "proposal":
      return acceptProposal(context, found, subject.proposal, input);
  }
}

/** A bare `accept --yes` that was meant for a change must not start agents or add a command that nobody has seen. */
function requireNamed({ state }: Survey, subject: Subject): void {
  const isUnseen =
    subject.kind === "proposal" || (subject.kind === "plan" && !subject.plan.isApproved && state.changes.length > 0);
  if (isUnseen)
    throw usageError(
      `no change is approved, and the ${subject.kind} ${subject.id} is not accepted unseen`,
      `read it with \`gitcollab show ${subject.id}\`, then \`gitcollab accept ${subject.id}\``,
    );
}

/** Lands a change. A helper's or a slice's first follows the change below it, if that has had another round. */
async function acceptWork(context: Context, found: Survey, work: Change, input: AcceptInput): Promise<Outcome> {
  const named = { ...input, id: work.id };
  if (input.override || input.commit) return acceptChange(context, named, found);
  const { isMoved, obstacle } = await restack(context, found, work);
  if (obstacle)
    throw new CollabError(`${work.id} cannot land: ${obstacle}`, {
      hint: work.forTask
        ? `\`gitcollab reject ${work.forTask}\` puts its task back on the board`
        : `\`gitcollab resume ${work.forPlan?.id}\` builds it again`,
    });
  if (isMoved) await awaitChange(context, work.id, {});
  return acceptChange(context, named, isMoved ? undefined : found);
}

/** Where a change carries the task out, to accept the task is to land that change. */
async function acceptTask(context: Context, found: Survey, task: Task, input: AcceptInput): Promise<Outcome> {
  const { id, standing } = task;
  if (standing.state !== "awaiting-acceptance")
    throw new CollabError(`${id} is not finished: it is ${standing.state}`, {
      hint: `to drop it: \`gitcollab reject ${id}\``,
    });
  const work = findChange(found.state, standing.work);
  if (work) return acceptWork(context, found, work, input);
  if (!input.yes) await confirmAcceptance(context, id, taskText(task, context.now()), "Is it done?");
  await decideAndDispatch(context, (tx) => tx.add({ type: "task-closed", task: id, outcome: "done" }));
  return { data: { id, state: "done" }, text: `${id} is done: ${task.title}` };
}

/** The first acceptance approves the plan and builds it. The second lands what was built. */
async function acceptPlan(
  context: Context,
  found: Survey,
  plan: Plan,
  input: AcceptInput & { swap?: boolean },
): Promise<Outcome> {
  const { id } = plan;
  if (plan.isApproved) {
    const [top, unbuilt] = [topSlice(found.state, plan), nextSlice(found.state, plan)];
    if (top && !unbuilt) return acceptWork(context, found, top, input);
    throw new CollabError(`${id} is approved already, and its slice ${unbuilt} is not`, {
      hint: `go on with \`gitcollab resume ${id}\`, or accept an approved slice by its own id`,
    });
  }
  requireOwnClone(found, plan);
  requireMayDrive(context);
  if (!input.yes) await confirmAcceptance(context, id, planText(plan), "Approve this plan, and build it?");
  return carryOn(context, id, (tx, holder) => addApproval(context, tx, plan, holder, input.swap));
}
