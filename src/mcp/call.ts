import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import type { Command, Outcome } from "../commands/definition.ts";
import { execute } from "../commands/execute.ts";
import type { Context } from "../flows/context.ts";
import { noteActivity } from "../store/activity.ts";
import { CollabError, type ExitCode, explain } from "../system/errors.ts";
import { errorText } from "../views/error.ts";
import { lines, paragraphs, toPlain } from "../views/style.ts";
import type { Connection } from "./connection.ts";

interface ToolCall {
  command: Command;
  given: Record<string, unknown>;
  signal: AbortSignal;
  /** Nothing where the client has not asked for progress. */
  report?(message: string): void;
}

/** Clients end a call that stays silent, and a review can take many minutes. */
const STILL_WORKING_MS = 10_000;

const meanings: Record<ExitCode, string> = {
  0: "done",
  1: "failed or refused",
  2: "wrong usage",
  3: "changes requested",
  4: "the person is needed",
  5: "still pending; call `wait` again",
};

export async function callTool(connection: Connection, call: ToolCall): Promise<CallToolResult> {
  const { command, given, report } = call;
  const remarks: string[] = [];
  const session = {
    ...connection.session,
    signal: call.signal,
    progress(text: string) {
      const plain = toPlain(text);
      if (/^(note|warning):/.test(plain)) remarks.push(plain);
      report?.(plain);
    },
    emit: ({ text }: { text: string }) => void remarks.push(text),
  };
  const working = `${command.name} is under way`;
  const timers = report ? [setTimeout(report, 250, working), setInterval(report, STILL_WORKING_MS, working)] : [];
  let context: Context | undefined;
  const note = (isToolRunning: boolean) =>
    context?.approved && noteActivity(context.repo, context.caller.name, { isToolRunning });
  const open = async () => {
    context = await connection.open(session);
    if (command.group !== "read") note(true);
    return context;
  };
  const outcome = await execute(session, { command, given }, open)
    .catch((thrown) => failure(thrown, call.signal))
    .finally(() => timers.forEach(clearTimeout));
  note(false);
  const { data, exit = 0 } = outcome;
  const meaning = meanings[exit];
  const text = toPlain(paragraphs(lines(...remarks), outcome.text, exit !== 0 && `exit ${exit}: ${meaning}`));
  return {
    content: [{ type: "text", text: text || meaning }],
    isError: exit === 1 || exit === 2,
    // An agent's CLI would give its model the data in place of the text, at many times the tokens.
    ...(connection.cli ? {} : { structuredContent: { exit, meaning, data } }),
  };
}

function failure(thrown: unknown, signal: AbortSignal): Outcome {
  const error = explain(thrown) ?? (signal.aborted ? new CollabError("interrupted") : undefined);
  if (!error) throw thrown;
  return { data: { error: error.message, hint: error.hint }, text: errorText(error), exit: error.exit };
}
