import type { Context } from "../../flows/context.ts";
import { decideAndDispatch } from "../../flows/dispatch.ts";
import { pickChange } from "../../flows/pick.ts";
import { type Change, lastRound } from "../../model/change/change.ts";
import { judgementOf } from "../../model/change/phase.ts";
import { CollabError } from "../../system/errors.ts";
import { closingText } from "../../views/result.ts";
import { changeData, headlineOf } from "../../views/standing.ts";
import type { Outcome } from "../definition.ts";
import { requireHandIn } from "./reply.ts";

export async function withdraw(context: Context, { id }: { id?: string }): Promise<Outcome> {
  const isPending = (change: Change) => judgementOf(change) === "in-review";
  const change = await decideAndDispatch(context, (tx, found) => {
    const picked = pickChange(context, found, id, { described: "in review", test: isPending });
    requireHandIn(context, picked);
    if (!isPending(picked))
      throw new CollabError(`${picked.id} is not in review: ${headlineOf(picked)}`, { hint: "see `gitcollab status`" });
    tx.add({ type: "withdrawn", change: picked.id, round: lastRound(picked)?.number ?? 0 });
    return picked;
  });
  return {
    data: changeData(change, context.caller.name),
    text: `${change.id}: ${closingText(change, context.caller.name)}`,
  };
}
