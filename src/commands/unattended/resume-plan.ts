import type { Context } from "../../flows/context.ts";
import { decideAndDispatch } from "../../flows/dispatch.ts";
import { requirePlan } from "../../flows/plan/debate.ts";
import { PERSON } from "../../model/config.ts";
import type { Plan } from "../../model/plan.ts";
import { isHolderAlive } from "../../store/liveness.ts";
import { CollabError } from "../../system/errors.ts";
import type { Outcome } from "../definition.ts";
import { requirePerson } from "../execute.ts";
import { carryOn } from "./plan-gate.ts";

/** Goes on with a plan's debate or its slices. While another process runs the debate, it only interjects. */
export async function resumePlan(
  context: Context,
  { id, hold, holder, isApproved }: Plan,
  text: string | undefined,
): Promise<Outcome> {
  if (hold && (hold.reason !== "failed" || hold.by === PERSON)) requirePerson(context, `going on after "${hold.text}"`);
  if (text && !hold && !isApproved && isHolderAlive(context.repo, holder)) {
    const event = await decideAndDispatch(context, (tx) => tx.add({ type: "interjected", plan: id, text }));
    return { data: event, text: `${id} is being debated. The architect answers your direction in its next turn.` };
  }
  return carryOn(context, id, (tx, own) => {
    const plan = requirePlan(tx.state, id);
    if (plan.clone !== tx.clone) throw new CollabError(`${id} belongs to another clone`, { hint: "resume it there" });
    if (!plan.hold && isHolderAlive(context.repo, plan.holder))
      throw new CollabError(`${id} is running already`, { hint: "`gitcollab stop` halts it" });
    if (text) tx.add({ type: "interjected", plan: id, text });
    tx.add({ type: "plan-resumed", plan: id, holder: own });
  });
}
