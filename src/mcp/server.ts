import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { CallToolRequestSchema, ErrorCode, ListToolsRequestSchema, McpError } from "@modelcontextprotocol/sdk/types.js";
import type { Command } from "../commands/definition.ts";
import type { Session } from "../flows/context.ts";
import { version } from "../system/installation.ts";
import { callTool } from "./call.ts";
import { type Connection, connect } from "./connection.ts";
import { describeTool, offeredCommands } from "./tools.ts";

const instructions = `Other agents review your work through these tools. When a piece of work is ready, call \`handoff\`, \
which commits it. Edit nothing until the verdict, which \`wait\` returns. \`status\` says whose turn it is. Where a result \
names a command such as \`gitcollab reply\`, the tool of that name does the same.`;

/** Serves one client on stdio, until it hangs up. */
export async function serveMcp(terminal: Session): Promise<void> {
  const session: Session = { ...terminal, surface: "mcp", wantsData: false, prompter: undefined, emit: () => {} };
  const ended = new Promise((resolve) => {
    if (session.signal.aborted) resolve(undefined);
    session.signal.addEventListener("abort", resolve);
    process.stdin.once("end", resolve).once("error", resolve);
    process.stdout.on("error", resolve);
  });
  const server = new Server({ name: "gitcollab", version }, { capabilities: { tools: {} }, instructions });
  let connecting: Promise<Connection> | undefined;
  const connection = () => (connecting ??= connect(session, server.getClientVersion()?.name ?? ""));
  // `open` wires in a server of its own, and the plugin's would offer each tool a second time.
  const isSpare = Boolean(session.env.GITCOLLAB_PLUGIN && session.holder);
  let tools: Map<string, Command> | undefined;
  const offered = async () => (tools ??= offeredCommands({ readOnly: (await connection()).isHeadless }));
  const calls = new Set<Promise<unknown>>();

  server.oninitialized = () => void connection();
  server.setRequestHandler(ListToolsRequestSchema, async () => ({
    tools: isSpare ? [] : [...(await offered())].map(([name, command]) => describeTool(name, command)),
  }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal, sendNotification }) => {
    const command = (await offered()).get(params.name);
    if (!command) throw new McpError(ErrorCode.InvalidParams, `there is no tool named ${params.name}`);
    const progressToken = params._meta?.progressToken;
    let progress = 0;
    const report =
      progressToken === undefined
        ? undefined
        : (message: string) => {
            const notice = { progressToken, progress: ++progress, message };
            sendNotification({ method: "notifications/progress", params: notice }).catch(() => {});
          };
    const call = callTool(await connection(), { command, given: params.arguments ?? {}, signal, report });
    calls.add(call);
    return call.finally(() => calls.delete(call));
  });

  await server.connect(new StdioServerTransport());
  await ended;
  // Closing cancels the calls that are under way.
  await server.close();
  await Promise.allSettled(calls);
  await (await connecting)?.close();
  process.stdin.destroy();
}
