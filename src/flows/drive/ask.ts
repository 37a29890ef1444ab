import type { Change } from "../../model/change/change.ts";
import { stuckFindings } from "../../model/change/stalls.ts";
import type { Context, Prompter } from "../context.ts";
import { decideAndDispatch } from "../dispatch.ts";
import { addRuling, askForRuling, type Ruling } from "../rule.ts";

/** Puts a stall or a limit to the person. False when they abort, which records nothing and leaves the question open. */
export async function askPerson(context: Context, prompter: Prompter, change: Change): Promise<boolean> {
  context.progress(`\n${change.id} needs you: ${change.hold?.text}`);
  const stuck = stuckFindings(change);
  if (stuck.length === 0) {
    const direction = await prompter.text("Your direction (none to abort):");
    if (direction) await decideAndDispatch(context, (tx) => tx.add({ type: "resumed", change: change.id, direction }));
    return direction !== "";
  }
  const rulings = new Map<string, Ruling>();
  for (const finding of stuck) {
    const ruling = await askForRuling(context, prompter, change, finding);
    if (!ruling) return false;
    rulings.set(finding.id, ruling);
  }
  // All at once, since the first ruling would set the agents going.
  await decideAndDispatch(context, (tx) => {
    for (const [finding, ruling] of rulings) addRuling(tx, finding, ruling);
  });
  return true;
}
