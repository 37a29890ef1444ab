import { hookCommand, mcpServer, TOOL_TIMEOUT_S, type Wiring } from "./wiring.ts";

const timeout = TOOL_TIMEOUT_S * 1000;

export const geminiWiring: Wiring = ({ agent }) => {
  const hook = (name: string) => [{ hooks: [{ type: "command", command: hookCommand(agent, name) }] }];
  const settings = {
    mcpServers: { gitcollab: { ...mcpServer(agent), trust: true, timeout } },
    hooks: { SessionStart: hook("agent-start"), BeforeTool: hook("agent-tool"), AfterTool: hook("agent-tool") },
  };
  return { file: { folder: ".gemini", name: "settings.json", settings } };
};

export const opencodeWiring: Wiring = ({ agent, env }) => {
  const config = JSON.parse(env.OPENCODE_CONFIG_CONTENT || "{}");
  const { command, args } = mcpServer(agent);
  const mcp = { ...config.mcp, gitcollab: { type: "local", command: [command, ...args], timeout } };
  return { env: { OPENCODE_CONFIG_CONTENT: JSON.stringify({ ...config, mcp }) } };
};

export const kimiWiring: Wiring = ({ agent }) => {
  const settings = { mcpServers: { gitcollab: { ...mcpServer(agent), toolTimeoutMs: timeout } } };
  return { file: { folder: ".kimi-code", name: "mcp.json", settings } };
};
