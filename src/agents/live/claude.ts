import type { Env } from "../../system/env.ts";
import { pathFor } from "../launcher.ts";
import { hookCommand, mcpServer, type Wiring } from "./wiring.ts";

const LISTEN_TIMEOUT_S = 14 * 24 * 3600;

export const claudeWiring: Wiring = ({ agent, guarded }) => {
  const hook = (name: string) => ({ type: "command", command: hookCommand(agent, name) });
  const listen = { ...hook("agent-listen"), asyncRewake: true, timeout: LISTEN_TIMEOUT_S };
  const tool = [{ hooks: [hook("agent-tool")] }];
  const hooks = {
    SessionStart: [{ hooks: [hook("agent-start"), listen] }],
    PreToolUse: tool,
    PostToolUse: tool,
    PostToolUseFailure: tool,
    Stop: [{ hooks: [listen] }],
  };
  // Where the person has it on, Claude's sandbox leaves the git dir open, but for git's own hooks and config.
  const sandbox = { filesystem: { denyWrite: guarded.map((path) => pathFor(agent, path)) } };
  // Given as text, since these run outside the sandbox, and a file could be rewritten from inside it.
  // `--mcp-config` takes a list, so it must not come last.
  return {
    args: [
      ...["--mcp-config", JSON.stringify({ mcpServers: { gitcollab: mcpServer(agent) } })],
      ...["--settings", JSON.stringify({ hooks, sandbox, permissions: { allow: ["mcp__gitcollab"] } })],
    ],
  };
};

/** False under `claude -p` and the Agent SDK. */
export function isInteractiveClaude(env: Env): boolean {
  return !env.CLAUDE_CODE_ENTRYPOINT?.startsWith("sdk");
}
