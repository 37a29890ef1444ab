import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { launcher } from "../support/world.js";

/** The official client, connected to a server that was started from this shell. The caller closes it. */
export async function connectClient(shell, name = "test-client") {
  const client = new Client({ name, version: "1.0.0" });
  // The transport would add these from the machine's environment.
  const env = { LOGNAME: "tester", USER: "tester", SHELL: "/bin/sh", TERM: "dumb", ...shell.env };
  const server = { command: process.execPath, args: [launcher, "mcp"], cwd: shell.path, env };
  await client.connect(new StdioClientTransport(server));
  return client;
}
