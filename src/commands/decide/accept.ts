import type { Context } from "../../flows/context.ts";
import { decideAndDispatch, dispatch } from "../../flows/dispatch.ts";
import { nextSlice, topSlice } from "../../flows/plan/build.ts";
import { changeConfig } from "../../flows/set-up/change-config.ts";
import type { Survey } from "../../flows/survey.ts";
import { transact } from "../../flows/transact.ts";
import { phaseOf } from "../../model/change/phase.ts";
import { findAgent } from "../../model/config.ts";
import type { EventOf } from "../../model/events/event.ts";
import type { Plan } from "../../model/plan.ts";
import { findChange } from "../../model/state.ts";
import type { Task } from "../../model/task.ts";
import { CollabError } from "../../system/errors.ts";
import { planText } from "../../views/share/plan.ts";
import { proposalText } from "../../views/share/proposal.ts";
import { taskText } from "../../views/share/task.ts";
import { lines } from "../../views/style.ts";
import type { Outcome } from "../definition.ts";
import { addApproval, carryOn } from "../unattended/plan-gate.ts";
import { requireMayDrive } from "../unattended/run.ts";
import { type AcceptInput, acceptChange } from "./accept-change.ts";
import { confirmAcceptance } from "./confirm.ts";
import { findSubject } from "./subject.ts";

export async function accept(context: Context, input: AcceptInput & { swap?: boolean }): Promise<Outcome> {
  const found = await dispatch(context);
  const subject = findSubject(found, input.id, (change) => phaseOf(change) === "approved");
  switch (subject.kind) {
    case "change":
      return acceptChange(context, input, found);
    case "task":
      return acceptTask(context, found, subject.task, input);
    case "plan":
      return acceptPlan(context, found, subject.plan, input);
    case "proposal":
      return acceptProposal(context, found, subject.proposal, input);
  }
}

/** Where a change carries the task out, to accept the task is to land that change. */
async function acceptTask(context: Context, found: Survey, task: Task, input: AcceptInput): Promise<Outcome> {
  const { id, standing } = task;
  if (standing.state !== "awaiting-acceptance")
    throw new CollabError(`${id} is not finished: it is ${standing.state}`, {
      hint: `to drop it: \`gitcollab reject ${id}\``,
    });
  const work = findChange(found.state, standing.work);
  if (work) return acceptChange(context, { ...input, id: work.id }, found);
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
    if (top && !unbuilt) return acceptChange(context, { ...input, id: top.id }, found);
    throw new CollabError(`${id} is approved already, and its slice ${unbuilt} is not`, {
      hint: `go on with \`gitcollab resume ${id}\`, or accept an approved slice by its own id`,
    });
  }
  requireOwnClone(found, plan);
  requireMayDrive(context);
  if (!input.yes) await confirmAcceptance(context, id, planText(plan), "Approve this plan, and build it?");
  return carryOn(context, id, (tx, holder) => addApproval(context, tx, plan, holder, input.swap));
}

async function acceptProposal(
  context: Context,
  found: Survey,
  proposal: EventOf<"proposed">,
  { yes }: AcceptInput,
): Promise<Outcome> {
  const { id, name, cli, command, role, model } = proposal;
  requireOwnClone(found, proposal);
  if (findAgent(context.config, name))
    throw new CollabError(`there is an agent named ${name} already`, {
      hint: `close the proposal with \`gitcollab reject ${id}\``,
    });
  if (!yes)
    await confirmAcceptance(
      context,
      id,
      proposalText(proposal),
      "Add this agent? Its command will run on this machine.",
    );
  await changeConfig(context, [
    { key: ["agents", name], value: JSON.parse(JSON.stringify({ cli, command, role, model })) },
  ]);
  await transact(context, (tx) => tx.add({ type: "proposal-closed", proposal: id, name, outcome: "accepted" }));
  return {
    data: { id, state: "accepted", name },
    text: lines(yes && proposalText(proposal), `Added the agent ${name}.`),
  };
}

/** No command or config is ever taken from an event that was synced. */
function requireOwnClone({ clone }: Survey, subject: { id: string; clone: string }): void {
  if (subject.clone !== clone)
    throw new CollabError(`${subject.id} belongs to another clone`, { hint: "accept it there" });
}
