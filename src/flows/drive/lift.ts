import type { Change } from "../../model/change/change.ts";
import { phaseOf } from "../../model/change/phase.ts";
import { PERSON } from "../../model/config.ts";
import type { EventOf } from "../../model/events/event.ts";
import { CollabError } from "../../system/errors.ts";
import { holdText } from "../../views/standing.ts";
import type { Context } from "../context.ts";
import { currentPanel } from "../review/request.ts";
import { personsFinding } from "../rule.ts";
import type { Transaction } from "../transact.ts";

type Terms = Pick<EventOf<"resumed">, "direction" | "maxRounds" | "budget">;

/** Lifts the change's pause, on new terms if there are any. A stall is lifted only by a ruling or a direction. */
export function liftPause(context: Context, tx: Transaction, change: Change, terms: Terms): Change {
  const { hold } = change;
  const hasTerms = Object.values(terms).some(Boolean);
  const isPersons = hold && (["stall", "limit", "budget", "turns"].includes(hold.reason) || hold.by === PERSON);
  if (context.caller.kind === "agent" && (isPersons || hasTerms)) {
    const action = isPersons ? `going on with ${change.id} (${holdText(hold)})` : `changing the terms of ${change.id}`;
    throw new CollabError(`${action} is for the person, and you are the agent ${context.caller.name}`, {
      hint: "ask the person to run `gitcollab resume` in their own checkout",
    });
  }
  if (hold?.reason === "stall" && !terms.direction) return change;
  // A review that is under way or over would approve the change with no agent having heard the direction.
  if (terms.direction && ["in-review", "approved"].includes(phaseOf(change)))
    tx.add({ type: "reopened", change: change.id, finding: personsFinding(terms.direction) });
  if (hold || hasTerms || phaseOf(change) === "needs-person")
    tx.add({ type: "resumed", change: change.id, ...terms, panel: currentPanel(context, change) });
  return change;
}
