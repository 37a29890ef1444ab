import type { Agent } from "../model/config.ts";
import type { Env } from "../system/env.ts";
import { agentEnvironment } from "./environment.ts";

/** The words and the environment that start `argv` as this agent, through its launcher. */
export function launch(agent: Agent, argv: string[], inherited: Env, added: Env = {}): { argv: string[]; env: Env } {
  const env = agentEnvironment(agent, inherited, added);
  if (!usesWsl(agent)) return { argv: [...agent.launcher, ...argv], env };
  // After `--`, or with no flag, WSL gives the words to a shell. It passes on only the variables in WSLENV.
  const options = agent.launcher.filter((word) => !["--", "-e", "--exec"].includes(word));
  const shared = Object.keys(env).filter((name) => name.startsWith("GITCOLLAB_") || name in added);
  const WSLENV = [env.WSLENV, ...shared].filter(Boolean).join(":");
  return { argv: [...options, "--exec", ...argv], env: { ...env, WSLENV } };
}

/** A path of this machine as the agent sees it. */
export function pathFor(agent: Agent, path: string): string {
  if (!usesWsl(agent)) return path;
  return path
    .replaceAll("\\", "/")
    .replace(/^\/\/wsl(\$|\.localhost)\/[^/]+/i, "")
    .replace(/^([a-z]):/i, (_, drive: string) => `/mnt/${drive.toLowerCase()}`);
}

function usesWsl({ launcher }: Agent): boolean {
  return /(^|[\\/])wsl(\.exe)?$/i.test(launcher[0] ?? "");
}
