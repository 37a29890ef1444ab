import { readJsonCache } from "../../system/files.ts";
import { pathFor } from "../launcher.ts";
import { mcpServer, TOOL_TIMEOUT_S, type Wiring } from "./wiring.ts";

const timeout = TOOL_TIMEOUT_S * 1000;

/** The system's defaults are the one layer of Gemini's settings that a variable can name and that overrides nothing. */
export const geminiWiring: Wiring = ({ agent, env }, scratch) => {
  const defaults = readJsonCache<{ mcpServers?: object }>(
    env.GEMINI_CLI_SYSTEM_DEFAULTS_PATH ?? "/etc/gemini-cli/system-defaults.json",
  );
  const mcpServers = { ...defaults?.mcpServers, gitcollab: { ...mcpServer(agent), trust: true, timeout } };
  const file = scratch.file("system-defaults.json", JSON.stringify({ ...defaults, mcpServers }));
  return { args: [], env: { GEMINI_CLI_SYSTEM_DEFAULTS_PATH: pathFor(agent, file) } };
};

export const opencodeWiring: Wiring = ({ agent, env }) => {
  const config = JSON.parse(env.OPENCODE_CONFIG_CONTENT || "{}");
  const { command, args } = mcpServer(agent);
  const mcp = { ...config.mcp, gitcollab: { type: "local", command: [command, ...args], timeout } };
  return { args: [], env: { OPENCODE_CONFIG_CONTENT: JSON.stringify({ ...config, mcp }) } };
};

/** Kimi takes MCP servers from files alone. Its shell has no sandbox, so the command line serves. */
export const kimiWiring: Wiring = () => ({ args: [] });
