import { PassThrough } from "node:stream";
import type { AnyMessage } from "@agentclientprotocol/sdk";
import type { Env } from "../../system/env.ts";
import type { Invocation, Report } from "../adapter.ts";
import type { Turn } from "../turn.ts";
import { watchRetries } from "./retries.ts";

export interface Server {
  argv: string[];
  env?: Env;
  /** The model to ask for through the protocol, where no flag chose it. */
  model?: string;
  /** The session's mode, where the user's own settings could start it in one that asks for no permission. */
  mode?: string;
  /** An empty folder to start in, for a CLI that cannot be told to ignore the settings in its working folder. */
  lobby?: string;
  /** Captures the error in the log line or the thought that tells of a failed request to the model. */
  retryNotice?: RegExp;
}

/** A turn with a server of the Agent Client Protocol, whose messages are the lines of its stdin and stdout. */
export async function acpInvocation(turn: Turn, report: Report, server: Server): Promise<Invocation> {
  const { converse } = await import("./session.ts");
  const input = new PassThrough();
  const writable = new WritableStream<AnyMessage>({
    write: (message) => void input.write(`${JSON.stringify(message)}\n`),
  });
  let incoming: ReadableStreamDefaultController<AnyMessage>;
  const readable = new ReadableStream<AnyMessage>({
    start(controller) {
      incoming = controller;
    },
  });
  const retries = watchRetries(server.retryNotice, (error) => incoming.error(new Error(error)));
  return {
    argv: [...server.argv, ...turn.agent.args],
    cwd: server.lobby,
    env: server.env,
    input,
    onEvent(message: AnyMessage) {
      retries.onMessage(message);
      incoming.enqueue(message);
    },
    onStderr: retries.onLog,
    finished: converse(turn, report, { readable, writable }, server),
  };
}
