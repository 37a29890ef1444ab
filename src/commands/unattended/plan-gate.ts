import type { Context, Prompter } from "../../flows/context.ts";
import { decideAndDispatch } from "../../flows/dispatch.ts";
import { requireBuilder } from "../../flows/handoff/discover.ts";
import { reject } from "../../flows/land/reject.ts";
import { buildPlan, nextSlice, openSlices } from "../../flows/plan/build.ts";
import { debate, requirePlan } from "../../flows/plan/debate.ts";
import type { Transaction } from "../../flows/transact.ts";
import type { Change } from "../../model/change/change.ts";
import { phaseOf } from "../../model/change/phase.ts";
import { findPlan, type Plan } from "../../model/plan.ts";
import { clip } from "../../model/text.ts";
import { becomeHolder } from "../../store/liveness.ts";
import { loadState } from "../../store/snapshot.ts";
import { CollabError, Exit } from "../../system/errors.ts";
import { planData, planLine, planStanding, planState, planText } from "../../views/share/plan.ts";
import { changeData } from "../../views/standing.ts";
import { titleLine } from "../../views/story.ts";
import { indent, lines, paragraphs } from "../../views/style.ts";
import { acceptChange } from "../decide/accept-change.ts";
import type { Outcome } from "../definition.ts";
import { show } from "../read/show.ts";
import { runOutcome } from "./run.ts";

/** Takes a plan as far as it goes: through the debate, the person's word on it, the slices and the person's gate. */
export async function carryOn(
  context: Context,
  id: string,
  begin: (tx: Transaction, holder: string) => unknown,
): Promise<Outcome> {
  const prompter = context.caller.kind === "person" ? context.prompter : undefined;
  const holder = becomeHolder(context.repo);
  try {
    let isApproved = await decideAndDispatch(context, (tx) => {
      begin(tx, holder.id);
      return requirePlan(tx.state, id).isApproved;
    });
    while (!isApproved) {
      const plan = await debate(context, id);
      // Whoever approved it from elsewhere builds it.
      if (plan.isApproved) return { data: planData(plan), text: planLine(plan) };
      const answer =
        prompter && planState(plan) === "needs-person"
          ? await askAboutPlan(context, prompter, plan, holder.id)
          : "halt";
      if (answer === "halt") {
        const exit = planState(plan) === "halted" ? Exit.failed : Exit.needsPerson;
        return {
          data: planData(plan),
          text: paragraphs(prompter ? planLine(plan) : planText(plan), planStanding(plan)),
          exit,
        };
      }
      isApproved = answer === "approve";
    }
    const last = await buildPlan(context, id);
    return await atGate(context, prompter, id, last);
  } finally {
    holder.release();
  }
}

/** `shown` is the draft that the person saw; a newer one is not approved in its place. */
export function addApproval(context: Context, tx: Transaction, shown: Plan, holder: string, swap = shown.swap): void {
  const { id, title, draft, architect } = requirePlan(tx.state, shown.id);
  if (!draft) throw new CollabError(`${id} has no draft yet`, { hint: `\`gitcollab resume ${id}\` has one written` });
  if (JSON.stringify(draft) !== JSON.stringify(shown.draft))
    throw new CollabError(`${id} has a newer draft`, { hint: `read it with \`gitcollab show ${id}\`` });
  if (swap) requireBuilder(context, architect);
  tx.add({ type: "plan-approved", plan: id, title, approach: clip(draft.approach, 1000), files: draft.files, swap });
  tx.add({ type: "plan-resumed", plan: id, holder });
}

/** Closes a plan, and rejects its slices from the top down. */
export async function rejectPlan(context: Context, id: string, text: string | undefined): Promise<Outcome> {
  const slices = await decideAndDispatch(context, (tx) => {
    const open = openSlices(tx.state, requirePlan(tx.state, id));
    tx.add({ type: "plan-closed", plan: id, outcome: "rejected", text });
    return open;
  });
  const rescues = [];
  for (const slice of slices.toReversed()) {
    rescues.push(
      (await reject(context, await decideAndDispatch(context, (_, found) => found), slice, text)).rescue ?? [],
    );
  }
  return {
    data: { id, state: "rejected", rescues: rescues.flat() },
    text: lines(`Rejected ${id}`, ...rescues.flat().map((ref) => `Its commits are kept at ${ref}`)),
  };
}

async function askAboutPlan(
  context: Context,
  prompter: Prompter,
  plan: Plan,
  holder: string,
): Promise<"approve" | "interject" | "more" | "halt"> {
  context.progress(`${paragraphs(planText(plan), plan.hold?.text)}\n`);
  const choices = {
    approve: "Approve it, and build it",
    interject: "Give a direction",
    ...(plan.hold?.reason !== "agreed" && { more: "Let them go on" }),
    halt: "Halt; `gitcollab resume` goes on later",
  } as Record<"approve" | "interject" | "more" | "halt", string>;
  const answer = await prompter.choose("What now?", choices);
  if (answer === "halt") return answer;
  const text = answer === "interject" ? await prompter.text("Your direction:") : "";
  await decideAndDispatch(context, (tx) => {
    if (answer === "approve") return addApproval(context, tx, plan, holder);
    if (text) tx.add({ type: "interjected", plan: plan.id, text });
    tx.add({ type: "plan-resumed", plan: plan.id, holder });
  });
  return answer;
}

async function atGate(
  context: Context,
  prompter: Prompter | undefined,
  id: string,
  last: Change | undefined,
): Promise<Outcome> {
  const state = await loadState(context.repo);
  const plan = findPlan(state, id);
  if (!last) return { data: { id, state: "landed" }, text: `Every slice of ${id} has landed.` };
  if (!plan || nextSlice(state, plan) || phaseOf(last) !== "approved") return runOutcome(context, last);
  const slices = openSlices(state, plan);
  const summary = lines(planLine(plan), indent(lines(...slices.map(titleLine))));
  const choices = {
    accept: "Accept: land every slice",
    inspect: "Inspect the slices",
    reject: "Reject them",
    later: "Decide later",
  };
  if (prompter) context.progress(`\n${summary}\n`);
  for (
    let answer = await prompter?.choose("What now?", choices);
    answer && answer !== "later";
    answer = await prompter?.choose("What now?", choices)
  ) {
    if (answer === "accept") return acceptChange(context, { id: last.id });
    if (answer === "reject") return rejectPlan(context, id, undefined);
    for (const slice of slices) context.progress(`${(await show(context, { id: slice.id })).text}\n`);
  }
  return {
    data: { ...planData(plan), slices: slices.map((slice) => changeData(slice, context.caller.name)) },
    text: paragraphs(summary, planStanding(plan)),
  };
}
