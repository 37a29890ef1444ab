import type { Context } from "../../flows/context.ts";
import { decideAndDispatch } from "../../flows/dispatch.ts";
import { buildPlan } from "../../flows/plan/build.ts";
import { debate, requirePlan } from "../../flows/plan/debate.ts";
import type { Transaction } from "../../flows/transact.ts";
import { becomeHolder } from "../../store/liveness.ts";
import { Exit } from "../../system/errors.ts";
import { planData, planLine, planStanding, planState, planText } from "../../views/share/plan.ts";
import { lines, paragraphs } from "../../views/style.ts";
import type { Outcome } from "../definition.ts";
import { askAboutPlan, atGate } from "./plan-prompts.ts";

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
      const plan = await debate(context, id, holder.id);
      if (plan.holder !== holder.id)
        return { data: planData(plan), text: lines(planLine(plan), "Another process has taken it up.") };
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
    // While the question stands here, another terminal may go on with the plan.
    holder.release();
    return await atGate(context, prompter, id, last);
  } finally {
    holder.release();
  }
}
