import { isInteractiveClaude } from "../agents/live/claude.ts";
import { type Context, contextFor, openContext, type Session } from "../flows/context.ts";
import { type Attendance, attend } from "../flows/live/attend.ts";
import { findVendorsAgent } from "../model/caller.ts";
import { type CliName, cliNames, findAgent, PERSON, SYSTEM } from "../model/config.ts";
import { isWritable } from "../system/files.ts";
import { isPoolPath } from "../workspace/pool-paths.ts";

/** One client, which is one agent for as long as it stays. */
export interface Connection {
  session: Session;
  /** The vendor's CLI that the client says it is. */
  cli: CliName | undefined;
  isHeadless: boolean;
  /** For `execute`. It starts git only until the repository is found. */
  open(session: Session): Promise<Context>;
  close(): Promise<void>;
}

export async function connect(session: Session, client: string): Promise<Connection> {
  const cli = cliNames.find((name) => client.toLowerCase().includes(name));
  // Outside a repository the server still starts, and each call says what is wrong.
  let found = await openContext(session).catch(() => undefined);
  const isHeadless = Boolean(session.env.GITCOLLAB_TURN || (found && isPoolPath(found, found.repo.cwd)));
  let attendance: Attendance | undefined;

  const open = async (call: Session): Promise<Context> => {
    found ??= await openContext(session);
    const context = asAgent(contextFor(call, found.repo), cli, client);
    // Under `open`, that process holds the claims and watches. Otherwise this one does, once `init` has run.
    if (!attendance && !session.holder && !isHeadless && context.approved && isWritable(context.repo.commonDir))
      attendance = attend({ ...context, ...session });
    // The plugin's hooks wake the session that started this server.
    if (session.env.GITCOLLAB_PLUGIN && isInteractiveClaude(session.env)) attendance?.bePresent();
    return { ...context, holder: session.holder ?? attendance?.holder };
  };
  if (found) await open(session);
  return { session, cli, isHeadless, open, close: async () => attendance?.leave() };
}

/** Where the command line would see the person, the client is the agent of its vendor, or one that bears its own name. */
function asAgent(context: Context, cli: CliName | undefined, client: string): Context {
  const { caller, config, repo } = context;
  if (caller.kind === "agent" && !isReserved(caller.name)) return context;

  const own =
    cli ??
    client
      .toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.join("-")
      .slice(0, 32) ??
    "";
  const agent = findVendorsAgent(config, (each) => each === cli) ?? findAgent(config, own);
  const name = agent?.name ?? (isReserved(own) ? "mcp-client" : own);
  return contextFor(context, { ...repo, env: { ...repo.env, GITCOLLAB_AGENT: name } });
}

function isReserved(name: string): boolean {
  return ["", PERSON, SYSTEM].includes(name.toLowerCase());
}
