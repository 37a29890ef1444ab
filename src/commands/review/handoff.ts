import type { Context } from "../../flows/context.ts";
import { handOff } from "../../flows/handoff/hand-off.ts";
import { markTold } from "../../flows/live/told.ts";
import { warnIfConfined } from "../../flows/wait.ts";
import { exitFor, phaseOf } from "../../model/change/phase.ts";
import { closingText, resultText } from "../../views/result.ts";
import { changeData } from "../../views/standing.ts";
import { titleLine } from "../../views/story.ts";
import { lines } from "../../views/style.ts";
import type { Outcome } from "../definition.ts";
import { waitFor } from "./wait.ts";

interface Input {
  message: string;
  to?: string[];
  ruledOut?: string[];
  target?: string;
  prove?: boolean;
  wait?: boolean;
  timeout?: number;
}

export async function handoff(context: Context, input: Input): Promise<Outcome> {
  const { message: intent, to = [], ruledOut = [], target, prove = false } = input;
  const reader = context.caller.name;
  const change = await handOff(context, { intent, to, ruledOut, target, prove });
  if (input.wait) return waitFor(context, change, input.timeout);
  warnIfConfined(context, change);
  const data = changeData(change, reader);
  if (phaseOf(change) === "in-review") return { data, text: lines(titleLine(change), closingText(change, reader)) };
  await markTold(context, [change]);
  return { data, text: resultText(change, reader), exit: exitFor(change) };
}
