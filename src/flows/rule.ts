import type { Change, Finding } from "../model/change/change.ts";
import { SYSTEM } from "../model/config.ts";
import type { EventOf } from "../model/events/event.ts";
import type { RaisedFinding } from "../model/events/parts.ts";
import { randomId } from "../model/ids.ts";
import { titleOf } from "../model/text.ts";
import { CollabError } from "../system/errors.ts";
import { disputeText } from "../views/findings.ts";
import type { Context, Prompter } from "./context.ts";
import { pickFinding } from "./pick.ts";
import type { Transaction } from "./transact.ts";

export type Ruling = Pick<EventOf<"ruling">, "side" | "text">;

export function addRuling(
  tx: Transaction,
  typed: string,
  ruling: Ruling,
): { id: string; change: Change; finding: Finding } {
  const { change, finding } = pickFinding(tx.state, typed);
  const { title, file } = finding;
  if (finding.by === SYSTEM && ruling.side === "driver") {
    throw new CollabError(`${finding.id} is gitcollab's own finding (${title}), which no ruling waives`, {
      hint: 'give a direction with -m, or land the change as it is with `gitcollab accept --override "<reason>"`',
    });
  }
  const { id } = tx.add({ type: "ruling", change: change.id, finding: finding.id, title, file, ...ruling });
  return { id, change, finding };
}

/** The person's own words, as a blocking finding. */
export function personsFinding(text: string): RaisedFinding {
  const title = titleOf(text);
  return { id: randomId("f", 6), severity: "high", title, detail: text === title ? "" : text };
}

/** Shows both positions and asks. Nothing when the person aborts. */
export async function askForRuling(
  context: Context,
  prompter: Prompter,
  change: Change,
  finding: Finding,
): Promise<Ruling | undefined> {
  context.progress(`\n${disputeText(change, finding)}\n`);
  const choices = {
    ...(finding.by !== SYSTEM && { driver: "Take the driver's side: the finding is waived" }),
    reviewer: "Take the reviewer's side: it must be fixed",
    direction: "Give a direction of your own",
    abort: "Abort",
  } as Record<Ruling["side"] | "abort", string>;
  const side = await prompter.choose("Your ruling?", choices);
  if (side === "abort") return undefined;
  for (;;) {
    const text = await prompter.text(side === "direction" ? "Your direction:" : "Your reason (optional):");
    if (text || side !== "direction") return { side, text };
  }
}
