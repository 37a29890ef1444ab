import type { Context } from "../../flows/context.ts";
import { dispatch } from "../../flows/dispatch.ts";
import { reject } from "../../flows/land/reject.ts";
import { pickChange } from "../../flows/pick.ts";
import { CollabError } from "../../system/errors.ts";
import { lines } from "../../views/style.ts";
import type { Outcome } from "../definition.ts";

export async function rejectChange(
  context: Context,
  { id, message, yes }: { id?: string; message?: string; yes?: boolean },
): Promise<Outcome> {
  const found = await dispatch(context);
  const change = pickChange(context, found, id, { described: "open", test: () => true });
  if (
    !id &&
    !yes &&
    context.prompter &&
    !(await context.prompter.confirm(`Reject ${change.id} (${change.title})?`, false))
  ) {
    throw new CollabError("nothing was rejected");
  }
  const { rescue, note } = await reject(context, found, change, message);
  return {
    data: { id: change.id, state: "rejected", rescue, note },
    text: lines(
      `Rejected ${change.id}: ${change.title}`,
      rescue && `Its commits are kept at ${rescue}`,
      note && `note: ${note}`,
    ),
  };
}
