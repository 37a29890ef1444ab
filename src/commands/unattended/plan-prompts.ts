import type { Context, Prompter } from "../../flows/context.ts";
import { decideAndDispatch } from "../../flows/dispatch.ts";
import { addApproval, addResumption } from "../../flows/plan/take-up.ts";
import type { Change } from "../../model/change/change.ts";
import { phaseOf } from "../../model/change/phase.ts";
import { findPlan, type Plan } from "../../model/plan.ts";
import { nextSlice, openSlices } from "../../model/slices.ts";
import { loadState } from "../../store/snapshot.ts";
import { CollabError } from "../../system/errors.ts";
import { planData, planLine, planStanding, planText } from "../../views/share/plan.ts";
import { changeData } from "../../views/standing.ts";
import { titleLine } from "../../views/story.ts";
import { indent, lines, paragraphs } from "../../views/style.ts";
import { acceptChange } from "../decide/accept-change.ts";
import type { Outcome } from "../definition.ts";
import { show } from "../read/show.ts";
import { rejectPlan } from "./plan-reject.ts";
import { runOutcome } from "./run.ts";

type Answer = "approve" | "interject" | "more" | "halt";

/** Asks what follows a debate that has halted, and records the answer. */
export async function askAboutPlan(context: Context, prompter: Prompter, plan: Plan, holder: string): Promise<Answer> {
  context.progress(`${paragraphs(planText(plan), plan.hold?.text)}\n`);
  const choices = {
    ...(plan.draft && { approve: "Approve it, and build it" }),
    interject: "Give a direction",
    ...(plan.hold?.reason !== "agreed" && { more: "Let them go on" }),
    halt: "Halt; `gitcollab resume` goes on later",
  } as Record<Answer, string>;
  for (;;) {
    const answer = await prompter.choose("What now?", choices).catch(unanswered("halt"));
    if (answer === "halt") return answer;
    const text = answer === "interject" ? await prompter.text("Your direction:").catch(unanswered(null)) : undefined;
    if (text === null) return "halt";
    if (text === "") continue;
    await decideAndDispatch(context, (tx) =>
      answer === "approve" ? addApproval(context, tx, plan, holder) : addResumption(context, tx, plan.id, holder, text),
    );
    return answer;
  }
}

/** Where building ended at `last`. With every slice approved, a person in a terminal decides at once. */
export async function atGate(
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
  if (prompter) context.progress(`\n${summary}\n`);
  while (prompter) {
    const answer = await prompter
      .choose("What now?", {
        accept: "Accept: land every slice",
        inspect: "Inspect the slices",
        reject: "Reject them",
        later: "Decide later",
      })
      .catch(unanswered("later"));
    if (answer === "later") break;
    if (answer === "accept") return acceptChange(context, { id: last.id });
    if (answer === "reject") return rejectPlan(context, id, undefined);
    for (const slice of slices) context.progress(`${(await show(context, { id: slice.id })).text}\n`);
  }
  return {
    data: { ...planData(plan), slices: slices.map((slice) => changeData(slice, context.caller.name)) },
    text: paragraphs(!prompter && summary, planStanding(plan)),
  };
}

/** Ctrl-C or Ctrl-D at a question loses nothing, so it is an answer and no error. */
function unanswered<const Meaning>(meaning: Meaning): (error: unknown) => Meaning {
  return (error) => {
    if (error instanceof CollabError) return meaning;
    throw error;
  };
}
