import { hasMovedOn } from "../config/approved.ts";
import { type Context, openContext, type Session } from "../flows/context.ts";
import { PERSON } from "../model/config.ts";
import { noteActivity } from "../store/activity.ts";
import { CollabError } from "../system/errors.ts";
import type { Command, Outcome } from "./definition.ts";
import { parseInput } from "./input.ts";

export interface Call {
  command: Command;
  given: Record<string, unknown>;
  /** The person is typing through an agent's shell or slash command. */
  asPerson?: boolean;
}

/** The one way in for every surface. A surface that keeps running passes `open`, to spare finding the repository. */
export async function execute(
  session: Session,
  { command, given, asPerson }: Call,
  open: (session: Session) => Context | Promise<Context> = openContext,
): Promise<Outcome> {
  const input = parseInput(command, given);
  if (command.needs === "nothing") return (await command.load())(session, input);
  const [opened, handler] = await Promise.all([open(session), command.load()]);
  const context = asPerson ? actAsPerson(opened) : opened;
  if (command.who === "person") requirePerson(context, `\`gitcollab ${command.name}\``);
  const isPerson = context.caller.kind === "person";
  if (command.needs === "init" && !context.approved) {
    throw new CollabError("gitcollab is not set up in this repository", {
      hint: `${isPerson ? "run" : "ask the person to run"} \`gitcollab init\``,
    });
  }
  if (context.approved && command.group !== "set up" && hasMovedOn(context.repo, context.approved)) {
    const file = context.approved.source?.path;
    session.progress(
      `note: ${file} has changed; it takes effect when ${isPerson ? "you run" : "the person runs"} \`gitcollab config trust\``,
    );
  }
  if (context.approved && context.caller.kind === "agent" && session.surface === "cli")
    noteActivity(context.repo, context.caller.name);
  return handler(context, input);
}

export function requirePerson({ caller }: Context, action: string): void {
  if (caller.kind === "person") return;
  throw new CollabError(`${action} is for the person, and you are the agent ${caller.name}`, {
    hint: "ask the person to run it in their own checkout",
  });
}

function actAsPerson(context: Context): Context {
  const { caller } = context;
  if (caller.kind === "person") return context;
  if (caller.headless) throw new CollabError("no person is present in a headless turn");
  return { ...context, caller: { kind: "person", name: PERSON, via: caller.name } };
}
