import type { Command } from "../commands/definition.ts";
import { execute } from "../commands/execute.ts";
import { toolNameOf } from "../commands/live/tool-name.ts";
import type { Session } from "../flows/context.ts";
import { CollabError, Exit, type ExitCode, explain } from "../system/errors.ts";
import { errorText } from "../views/error.ts";
import { parseArguments } from "./parse.ts";
import { terminalSession } from "./terminal.ts";

/** Another surface, which takes over once the command of its name has allowed it, and runs until it is interrupted. */
type Surface = (session: Session, given: Record<string, unknown>) => Promise<void>;

export async function runCli(args: string[], surfaces: Record<string, Surface> = {}): Promise<ExitCode> {
  const own = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  const session = terminalSession(own.includes("--json"));
  let command: Command | undefined;
  try {
    const call = await parseArguments(args);
    if (typeof call === "string") {
      session.emit({ data: call, text: call });
      return Exit.done;
    }
    command = call.command;
    const outcome = await execute(session, call);
    if (outcome.data !== undefined) session.emit(outcome);
    await surfaces[command.name]?.(session, call.given);
    return outcome.exit ?? Exit.done;
  } catch (thrown) {
    const known = explain(thrown) ?? (session.signal.aborted ? new CollabError("interrupted") : undefined);
    if (!known) throw thrown;
    const error = offeringTool(known, command);
    session.progress(errorText(error));
    session.emit({ data: { error: error.message, hint: error.hint }, text: "" });
    return error.exit;
  }
}

/** The MCP server runs outside an agent's sandbox. */
function offeringTool(error: CollabError, command: Command | undefined): CollabError {
  const tool = error.isDenial && command && toolNameOf(command);
  if (!tool) return error;
  const hint = `inside an agent's sandbox, call the gitcollab MCP tool \`${tool}\` instead; otherwise ${error.hint}`;
  return new CollabError(error.message, { hint, exit: error.exit, cause: error.cause });
}
