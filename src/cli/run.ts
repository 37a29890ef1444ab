import { execute } from "../commands/execute.ts";
import { CollabError, Exit, type ExitCode, explain } from "../system/errors.ts";
import { errorText } from "../views/error.ts";
import { parseArguments } from "./parse.ts";
import { terminalSession } from "./terminal.ts";

export async function runCli(args: string[]): Promise<ExitCode> {
  const own = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  const session = terminalSession(own.includes("--json"));
  try {
    const call = await parseArguments(args);
    if (typeof call === "string") {
      session.emit({ data: call, text: call });
      return Exit.done;
    }
    const outcome = await execute(session, call);
    if (outcome.data !== undefined) session.emit(outcome);
    return outcome.exit ?? Exit.done;
  } catch (thrown) {
    const error = explain(thrown) ?? (session.signal.aborted ? new CollabError("interrupted") : undefined);
    if (!error) throw thrown;
    session.progress(errorText(error));
    session.emit({ data: { error: error.message, hint: error.hint }, text: "" });
    return error.exit;
  }
}
