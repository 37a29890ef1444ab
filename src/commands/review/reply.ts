import type { Context } from "../../flows/context.ts";
import { decideAndDispatch } from "../../flows/dispatch.ts";
import { pickFinding } from "../../flows/pick.ts";
import type { Change } from "../../model/change/change.ts";
import { CollabError, usageError } from "../../system/errors.ts";
import { fateText } from "../../views/findings.ts";
import type { Outcome } from "../definition.ts";

export async function reply(
  context: Context,
  input: { finding: string; message: string; decline?: boolean; fixed?: boolean },
): Promise<Outcome> {
  if (input.decline && input.fixed)
    throw usageError("a finding is either declined or fixed", "give --decline or --fixed");
  const event = await decideAndDispatch(context, (tx) => {
    const { change, finding } = pickFinding(tx.state, input.finding);
    requireHandIn(context, change);
    if (finding.state !== "open") throw new CollabError(`${finding.id} needs no answer: it is ${fateText(finding)}`);
    if (finding.ruling && !input.fixed && context.caller.kind === "agent") {
      throw new CollabError(`the person has upheld ${finding.id}, so it cannot be declined`, {
        hint: `meet the ruling: ${finding.ruling.text || finding.title}`,
      });
    }
    return tx.add({
      type: "reply",
      change: change.id,
      finding: finding.id,
      answer: input.fixed ? "fixed" : "declined",
      text: input.message,
    });
  });
  return {
    data: event,
    text: `${event.finding} is marked ${event.answer}. The reviewer sees that with the next handoff.`,
  };
}

/** An agent acts only on a change that it has a hand in. */
export function requireHandIn({ caller }: Context, change: Change): void {
  if (caller.kind === "person" || change.writers.includes(caller.name)) return;
  throw new CollabError(`${change.id} is ${change.author}'s change, and you are ${caller.name}`, {
    hint: "leave it to its author or the person",
  });
}
