import type { Agent } from "../../model/config.ts";
import { quoteForShell } from "../../model/text.ts";
import type { Env } from "../../system/env.ts";
import { launcherPath } from "../../system/installation.ts";
import { pathFor } from "../launcher.ts";
import type { SessionFile } from "./session-file.ts";

/** An agent's interactive CLI, about to start. */
export interface LiveSession {
  agent: Agent;
  cwd: string;
  env: Env;
  holder: string;
  /** Files in the git dir that decide what runs outside the sandbox. */
  guarded: string[];
  note(text: string): void;
}

/** What gives a CLI gitcollab's MCP server and hooks for one session, with no file of the person's changed. */
export type Wiring = (session: LiveSession) => { args?: string[]; env?: Env; file?: SessionFile };

/** `run` is a tool too, and takes as long as its task does. */
export const TOOL_TIMEOUT_S = 24 * 3600;

/** This very install, whatever is on the agent's PATH. */
export function mcpServer(agent: Agent): { command: string; args: string[] } {
  return { command: pathFor(agent, process.execPath), args: [launcherPath, "mcp"] };
}

export function hookCommand(agent: Agent, name: string): string {
  return `${quoteForShell(pathFor(agent, process.execPath))} ${quoteForShell(launcherPath)} hook ${name}`;
}
