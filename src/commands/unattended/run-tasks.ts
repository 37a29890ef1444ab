import type { Context } from "../../flows/context.ts";
import { look } from "../../flows/dispatch.ts";
import { runBoard } from "../../flows/share/board.ts";
import { runTask } from "../../flows/share/helpers.ts";
import { Exit, usageError } from "../../system/errors.ts";
import { unreadyLines } from "../../views/share/task.ts";
import { lines, paragraphs } from "../../views/style.ts";
import type { Outcome } from "../definition.ts";
import { requirePerson } from "../execute.ts";
import { parseBudget, requireMayDrive, run, runOutcome } from "./run.ts";

type Input = Parameters<typeof run>[1] & { board?: boolean; fromTask?: string };

/** `run`, with its work taken from the board where that is asked for. */
export async function runAny(context: Context, { board, fromTask, ...input }: Input): Promise<Outcome> {
  if (!board && !fromTask) return run(context, input);
  if (input.task || input.files || (board && fromTask))
    throw usageError("a run takes its work from one place", "give a task, --from-task or --board");
  requireMayDrive(context);
  const { driver, reviewer: reviewers, maxRounds } = input;
  if ((maxRounds ?? 0) > context.config.maxRounds) requirePerson(context, "raising the limit of rounds");
  const options = { driver, reviewers, maxRounds, budget: parseBudget(input.budget) };
  if (fromTask) return runOutcome(context, await runTask(context, fromTask, options));
  const outcomes = (await runBoard(context, options)).map((change) => runOutcome(context, change));
  return {
    data: outcomes.map(({ data }) => data),
    text: paragraphs(...outcomes.map(({ text }) => text)) || (await idleText(context)),
    exit: [Exit.failed, Exit.needsPerson].find((code) => outcomes.some(({ exit }) => exit === code)),
  };
}

async function idleText(context: Context): Promise<string> {
  const { state, clone } = await look(context);
  return lines("No task is ready.", ...unreadyLines(state, "", clone));
}
