import type { Context } from "../../flows/context.ts";
import { decideAndDispatch, look } from "../../flows/dispatch.ts";
import { pickFinding } from "../../flows/pick.ts";
import { addRuling, askForRuling, type Ruling } from "../../flows/rule.ts";
import { blockersOf } from "../../model/change/findings.ts";
import { PERSON } from "../../model/config.ts";
import { CollabError, usageError } from "../../system/errors.ts";
import { fateText, findingLine } from "../../views/findings.ts";
import { closingText } from "../../views/result.ts";
import { changeData } from "../../views/standing.ts";
import { indent, lines } from "../../views/style.ts";
import type { Outcome } from "../definition.ts";

export async function ruleOn(
  context: Context,
  input: { finding: string; for?: "driver" | "reviewer"; message?: string },
): Promise<Outcome> {
  const given: Ruling | undefined =
    input.for || input.message ? { side: input.for ?? "direction", text: input.message ?? "" } : undefined;
  const ruling = given ?? (await ask(context, input.finding));
  const { id, change, finding } = await decideAndDispatch(context, (tx) => addRuling(tx, input.finding, ruling));
  const unruled = blockersOf(change).filter((blocker) => !blocker.ruling);
  return {
    data: { id, finding: finding.id, ...finding.ruling, change: changeData(change, PERSON) },
    text: lines(
      `${findingLine(finding)}: ${fateText(finding)}`,
      unruled.length > 0 && lines("Still blocking, with no ruling:", indent(lines(...unruled.map(findingLine)))),
      closingText(change, PERSON),
    ),
  };
}

async function ask(context: Context, typed: string): Promise<Ruling> {
  if (!context.prompter)
    throw usageError(
      "a ruling takes a side or gives a direction",
      'add --for driver, --for reviewer, or -m "<direction>"',
    );
  const { change, finding } = pickFinding((await look(context)).state, typed);
  const ruling = await askForRuling(context, context.prompter, change, finding);
  if (!ruling) throw new CollabError("no ruling was made");
  return ruling;
}
