import type { Context } from "../../flows/context.ts";
import { decideAndDispatch } from "../../flows/dispatch.ts";
import { rejectSlices } from "../../flows/plan/build.ts";
import { requirePlan } from "../../flows/plan/debate.ts";
import { openSlices } from "../../model/slices.ts";
import { lines } from "../../views/style.ts";
import type { Outcome } from "../definition.ts";

/** Closes a plan, and rejects its slices. */
export async function rejectPlan(context: Context, id: string, text: string | undefined): Promise<Outcome> {
  const slices = await decideAndDispatch(context, (tx) => {
    const open = openSlices(tx.state, requirePlan(tx.state, id));
    tx.add({ type: "plan-closed", plan: id, outcome: "rejected", text });
    return open;
  });
  const rescues = await rejectSlices(context, slices, text);
  return {
    data: { id, state: "rejected", rescues },
    text: lines(`Rejected ${id}`, ...rescues.map((ref) => `Its commits are kept at ${ref}`)),
  };
}
