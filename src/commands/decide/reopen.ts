import type { Context } from "../../flows/context.ts";
import { decideAndDispatch } from "../../flows/dispatch.ts";
import { findOpenChange, loadChange, pickChange } from "../../flows/pick.ts";
import { personsFinding } from "../../flows/rule.ts";
import type { Survey } from "../../flows/survey.ts";
import type { Change } from "../../model/change/change.ts";
import { phaseOf } from "../../model/change/phase.ts";
import { agentBranch, findAgent, PERSON } from "../../model/config.ts";
import { randomId } from "../../model/ids.ts";
import { findChange } from "../../model/state.ts";
import { titleOf } from "../../model/text.ts";
import { CollabError, usageError } from "../../system/errors.ts";
import { resultText } from "../../views/result.ts";
import { changeData } from "../../views/standing.ts";
import type { Outcome } from "../definition.ts";

export async function reopen(context: Context, input: { report: string; id?: string }): Promise<Outcome> {
  if (!input.id && isChangeId(input.report))
    throw usageError("the report is missing", `say what is wrong: \`gitcollab reopen ${input.report} "<report>"\``);
  // Every other command takes the id first.
  const [report, id] = input.id && isChangeId(input.report) ? [input.id, input.report] : [input.report, input.id];
  const finding = personsFinding(report);
  const change = await decideAndDispatch(context, async (tx, found) => {
    const meant = await findMeant(context, found, id);
    if (!meant.outcome) {
      tx.add({ type: "reopened", change: meant.id, finding });
      return meant;
    }
    if (meant.outcome.type !== "landed")
      throw new CollabError(`${meant.id} never landed: it is ${meant.outcome.type}`, {
        hint: 'start afresh with `gitcollab run "<task>"`',
      });
    // What has landed stays landed. Its repair is a new change, with the same author and reviewers.
    const { author, target } = meant;
    const task = `${meant.id} landed as ${meant.outcome.as}: ${meant.task ?? meant.title}\n\nThe person reports: ${report}`;
    const opens = { title: titleOf(`Mend: ${meant.title}`), author, target, task, reopens: meant.id };
    const branch = branchForRepair(context, found, meant);
    return findChange(
      tx.state,
      tx.add({ type: "reopened", change: randomId("c"), opens, finding, branch, reviewers: meant.reviewers }).change,
    ) as Change;
  });
  return { data: { ...changeData(change, PERSON), finding: finding.id }, text: resultText(change, PERSON) };
}

/** With no id: the approved change, or else the one that landed last, or else the open one. */
async function findMeant(context: Context, found: Survey, id: string | undefined): Promise<Change> {
  const { state } = found;
  if (id) return findOpenChange(state, id) ?? loadChange(context, state, id);
  const isApproved = (change: Change) => phaseOf(change) === "approved";
  if (state.changes.some(isApproved))
    return pickChange(context, found, id, { described: "approved", test: isApproved });
  const landed = state.settled.findLast(({ outcome }) => outcome === "landed");
  const mending = landed && state.changes.find(({ reopens }) => reopens === landed.id);
  if (landed) return mending ?? loadChange(context, state, landed.id);
  return pickChange(context, found, id, { described: "to reopen", test: () => true });
}

/** The author's own, unless its next handoff there belongs to other work. The repair then waits for a driver. */
function branchForRepair(
  { config }: Context,
  { state, clone }: Survey,
  { author, target }: Change,
): string | undefined {
  const branch = agentBranch(author);
  const isTaken = state.changes.some(
    (change) => change.clone === clone && change.branch === branch && phaseOf(change) !== "approved",
  );
  return findAgent(config, author) && target === config.base && !isTaken ? branch : undefined;
}

function isChangeId(text: string): boolean {
  return /^c-[a-z0-9]+$/.test(text);
}
