import type { Plan } from "../../model/plan.ts";
import { clip } from "../../model/text.ts";
import { isHolderAlive } from "../../store/liveness.ts";
import { CollabError } from "../../system/errors.ts";
import { type Context, requireBuilder } from "../context.ts";
import type { Transaction } from "../transact.ts";
import { requirePlan } from "./debate.ts";

/** Makes `holder` the one process that debates or builds a plan. */
export function addResumption(
  { repo }: Context,
  tx: Transaction,
  id: string,
  holder: string,
  direction?: string,
): void {
  const plan = requirePlan(tx.state, id);
  if (plan.clone !== tx.clone) throw new CollabError(`${id} belongs to another clone`, { hint: "resume it there" });
  if (!plan.hold && plan.holder !== holder && isHolderAlive(repo, plan.holder))
    throw new CollabError(`${id} is running already`, { hint: "`gitcollab stop` halts it" });
  if (direction) tx.add({ type: "interjected", plan: id, text: direction });
  tx.add({ type: "plan-resumed", plan: id, holder });
}

/** `shown` is the plan as the person saw it; a newer one is not approved in its place. */
export function addApproval(context: Context, tx: Transaction, shown: Plan, holder: string, swap = shown.swap): void {
  const plan = requirePlan(tx.state, shown.id);
  const { id, title, draft } = plan;
  if (!draft) throw new CollabError(`${id} has no draft yet`, { hint: `\`gitcollab resume ${id}\` has one written` });
  if (JSON.stringify([draft, plan.interjections]) !== JSON.stringify([shown.draft, shown.interjections]))
    throw new CollabError(`${id} has a newer draft or direction`, { hint: `read it with \`gitcollab show ${id}\`` });
  if (swap) requireBuilder(context, plan.architect);
  tx.add({ type: "plan-approved", plan: id, title, approach: clip(draft.approach, 1000), files: draft.files, swap });
  tx.add({ type: "plan-resumed", plan: id, holder });
}
