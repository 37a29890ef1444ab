import { isConfined } from "../../agents/confinement.ts";
import type { Context } from "../../flows/context.ts";
import { drive } from "../../flows/drive/drive.ts";
import { startRun } from "../../flows/drive/start.ts";
import type { Change } from "../../model/change/change.ts";
import { exitFor } from "../../model/change/phase.ts";
import type { Budget } from "../../model/events/parts.ts";
import { CollabError, Exit, usageError } from "../../system/errors.ts";
import { runSummaryText } from "../../views/result.ts";
import { changeData } from "../../views/standing.ts";
import type { Outcome } from "../definition.ts";
import { requirePerson } from "../execute.ts";

interface Input {
  task?: string;
  driver?: string;
  reviewer?: string[];
  maxRounds?: number;
  files?: string[];
  budget?: string;
}

export async function run(
  context: Context,
  { task, driver, reviewer: reviewers, maxRounds, ...input }: Input,
): Promise<Outcome> {
  requireMayDrive(context);
  if ((maxRounds ?? 0) > context.config.maxRounds) requirePerson(context, "raising the limit of rounds");
  const files = input.files
    ?.flatMap((list) => list.split(","))
    .map((file) => file.trim())
    .filter(Boolean);
  const budget = parseBudget(input.budget);
  const change = await drive(context, (tx, found, holder) =>
    startRun(context, tx, found, { holder, task, driver, reviewers, maxRounds, files, budget }),
  );
  return runOutcome(context, change);
}

export function runOutcome(context: Context, change: Change): Outcome {
  const reader = context.caller.name;
  if (change.drive?.budget?.usd && change.spent.turns > 0 && change.spent.costUsd === 0) {
    context.progress(
      "warning: no agent reported a cost, so the budget capped nothing; give one in tokens, such as --budget 500k",
    );
  }
  // A run ends with a review still pending only when that review is the person's.
  const exit = exitFor(change) === Exit.pending ? Exit.needsPerson : exitFor(change);
  return { data: changeData(change, reader), text: runSummaryText(change, reader, context.now()), exit };
}

export function requireMayDrive({ caller, env, repo }: Context): void {
  if (caller.kind === "agent" && caller.headless) throw new CollabError("a headless turn starts no other turns");
  if (isConfined(env, repo))
    throw new CollabError("agents cannot be started from inside a sandbox", {
      hint: "ask the person to run it",
      isDenial: true,
    });
}

export function parseBudget(typed: string | undefined): Budget | undefined {
  if (typed === undefined) return undefined;
  const text = typed
    .trim()
    .toLowerCase()
    .replace(/(?<=\d)[,_](?=\d{3})/g, "");
  const [, dollars, usd] = /^(?:\$\s*(\d*\.?\d+)|(\d*\.?\d+)\s*(?:usd|\$))$/.exec(text) ?? [];
  const [, amount, unit] = /^(\d+|\d*\.\d+(?=\s*[km]))\s*([km]?)(?:\s*tokens?)?$/.exec(text) ?? [];
  if (Number(dollars ?? usd) > 0) return { usd: Number(dollars ?? usd) };
  if (Number(amount) > 0) return { tokens: Math.round(Number(amount) * (unit === "m" ? 1e6 : unit === "k" ? 1e3 : 1)) };
  throw usageError(`${typed} is no budget`, "give tokens, such as 500k or 2m, or a cost, such as 5usd");
}
