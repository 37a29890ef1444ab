import type { Context } from "../../flows/context.ts";
import { decideAndDispatch } from "../../flows/dispatch.ts";
import { requirePlan } from "../../flows/plan/debate.ts";
import { addResumption } from "../../flows/plan/take-up.ts";
import { PERSON } from "../../model/config.ts";
import type { Plan } from "../../model/plan.ts";
import { nextSlice } from "../../model/slices.ts";
import { isHolderAlive } from "../../store/liveness.ts";
import { CollabError } from "../../system/errors.ts";
import type { Outcome } from "../definition.ts";
import { requirePerson } from "../execute.ts";
import { carryOn } from "./plan-gate.ts";

/** Goes on with a plan's debate or its slices. While another process runs the debate, it only interjects. */
export async function resumePlan(context: Context, { id, hold }: Plan, text: string | undefined): Promise<Outcome> {
  if (hold && (hold.reason !== "failed" || hold.by === PERSON)) requirePerson(context, `going on after "${hold.text}"`);
  const event =
    text &&
    (await decideAndDispatch(context, (tx) => {
      const plan = requirePlan(tx.state, id);
      if (plan.isApproved && !nextSlice(tx.state, plan))
        throw new CollabError(`every slice of ${id} is approved, so nobody would get the direction`, {
          hint: 'send a slice back with `gitcollab reopen "<what is wrong>" <slice>`',
        });
      const isDebated = !plan.hold && !plan.isApproved && isHolderAlive(context.repo, plan.holder);
      return isDebated && tx.add({ type: "interjected", plan: id, text });
    }));
  if (event)
    return { data: event, text: `${id} is being debated. The architect answers your direction in its next turn.` };
  return carryOn(context, id, (tx, holder) => addResumption(context, tx, id, holder, text));
}
