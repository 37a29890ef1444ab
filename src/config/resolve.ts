import { statSync } from "node:fs";
import { resolve } from "node:path";
import ms, { type StringValue } from "ms";
import { type Agent, type Config, defaultConfig, type Program } from "../model/config.ts";
import type { AgentSettings, Settings } from "./schema.ts";

/** Fills in the defaults. `checkout` is the person's, and `base` stands in where the file names none. */
export function resolveConfig(settings: Settings, checkout: string, base: string): Config {
  const { sandbox, turnTimeout } = settings;
  return {
    base: settings.base ?? base,
    agents: Object.entries(settings.agents ?? {}).map(([name, agent]) => resolveAgent(name, agent, checkout)),
    setup: settings.setup,
    checks: settings.checks ?? {},
    maxRounds: settings.maxRounds ?? defaultConfig.maxRounds,
    turnTimeoutMs: turnTimeout ? ms(turnTimeout as StringValue) : defaultConfig.turnTimeoutMs,
    notify: settings.notify,
    worktrees: settings.worktrees,
    limits: { ...defaultConfig.limits, ...settings.limits },
    sandbox: { ...defaultConfig.sandbox, ...(typeof sandbox === "boolean" ? { enabled: sandbox } : sandbox) },
  };
}

function resolveAgent(name: string, agent: AgentSettings, checkout: string): Agent {
  const { cli, command, acp } = agent;
  const program: Program = cli
    ? { kind: "cli", cli }
    : { kind: acp ? "acp" : "command", argv: anchor(acp ?? command ?? [], checkout) };
  return {
    name,
    role: agent.role ?? "builder",
    program,
    model: agent.model,
    args: agent.args ?? [],
    launcher: anchor(agent.launcher ?? [], checkout),
    sandbox: agent.sandbox ?? "workspace",
    withholdEnv: agent.withholdEnv ?? [],
  };
}

/**
 * An agent runs in the checkout under review, where a relative path would name a file that the author wrote. That
 * goes for the script in `["node", "agent.js"]` as much as for the program itself.
 */
function anchor(argv: string[], checkout: string): string[] {
  const script = argv.findIndex((word, index) => index > 0 && !word.startsWith("-"));
  return argv.map((word, index) => {
    const path = resolve(checkout, word);
    if (index === 0) return /[\\/]/.test(word) ? path : word;
    return (index === script || /^\.\.?[\\/]/.test(word)) && isFile(path) ? path : word;
  });
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    // The word may be no path at all, such as a whole script after `-e`.
    return false;
  }
}
