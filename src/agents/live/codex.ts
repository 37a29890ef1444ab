import type { Agent } from "../../model/config.ts";
import { createSha256 } from "../../system/digest.ts";
import type { Env } from "../../system/env.ts";
import { failureText, runProcess } from "../../system/process.ts";
import { configFlags } from "../adapters/codex-config.ts";
import { launch } from "../launcher.ts";
import { hookCommand, mcpServer, TOOL_TIMEOUT_S, type Wiring } from "./wiring.ts";

const hooks = [
  { event: "SessionStart", name: "agent-start" },
  { event: "UserPromptSubmit", name: "agent-turn" },
  { event: "PreToolUse", name: "agent-tool" },
  { event: "PostToolUse", name: "agent-tool" },
  { event: "Stop", name: "agent-turn" },
];

export const codexWiring: Wiring = ({ agent, env }) => {
  const wired = hooks.map(({ event, name }) => ({
    event,
    handler: { async: false, command: hookCommand(agent, name), timeout: 60, type: "command" },
  }));
  const settings = {
    "mcp_servers.gitcollab": {
      ...mcpServer(agent),
      // Codex gives a server almost no variables, and the reviewers that it starts need theirs.
      env_vars: Object.keys(env).filter((name) => /^\w+$/.test(name)),
      default_tools_approval_mode: "approve",
      startup_timeout_sec: 60,
      tool_timeout_sec: TOOL_TIMEOUT_S,
    },
    ...Object.fromEntries(wired.map(({ event, handler }) => [`hooks.${event}`, [{ hooks: [handler] }]])),
    "hooks.state": Object.fromEntries(wired.map(({ event, handler }) => trustOf(event, handler))),
  };
  // Sessions that share Codex's daemon all get the first one's environment.
  return { args: ["--no-daemon", ...configFlags(settings)] };
};

/** Starts a turn in an idle session. Says why, where that fails. */
export async function queueMessage(
  agent: Agent,
  { cwd, env, signal }: { cwd: string; env: Env; signal: AbortSignal },
  thread: string,
  text: string,
): Promise<string | undefined> {
  const argv = ["codex", "queue", `--thread=${thread}`, `--message=${text}`];
  const result = await runProcess({ ...launch(agent, argv, env), cwd, signal, timeoutMs: 60_000 });
  return result.exitCode === 0 ? undefined : failureText(result);
}

/**
 * Trusts this one hook for this one session, by the hash that Codex takes of it with its keys in order. Any other hook
 * still needs the person's consent, and so would this one if a release of Codex hashed differently.
 */
function trustOf(event: string, handler: object): [string, { trusted_hash: string }] {
  const name = event.replace(/\B[A-Z]/g, "_$&").toLowerCase();
  const hash = createSha256().update(JSON.stringify({ event_name: name, hooks: [handler] }));
  return [`/<session-flags>/config.toml:${name}:0:0`, { trusted_hash: `sha256:${hash.digest("hex")}` }];
}
