import type { Agent, Config } from "../../model/config.ts";
import { table } from "../style.ts";

/** What gitcollab would run under this config. It leaves out nothing that starts a program or widens a sandbox. */
export function configText(config: Config): string {
  const { base, agents, setup, checks, notify, worktrees, sandbox } = config;
  const grants = (["env", "read", "write"] as const).filter((kind) => sandbox[kind].length > 0);
  return table([
    ["base", base],
    ...rows(
      "agents",
      agents.map((agent) => `${agent.name}: ${agent.role}, ${programText(agent)}`),
    ),
    ["setup", setup ?? "none"],
    ...rows(
      "checks",
      Object.entries(checks).map(([name, command]) => `${name}: ${command}`),
    ),
    ...(notify ? [["notify", notify]] : []),
    ...(worktrees ? [["worktrees", worktrees]] : []),
    ...(sandbox.enabled ? grants.map((kind) => [`sandbox.${kind}`, sandbox[kind].join(", ")]) : [["sandbox", "off"]]),
  ]);
}

export function limitsText({ maxRounds, turnTimeoutMs, limits }: Config): string {
  return table([
    ["maxRounds", String(maxRounds)],
    ["turnTimeout", turnTimeoutMs % 60_000 === 0 ? `${turnTimeoutMs / 60_000}m` : `${turnTimeoutMs / 1000}s`],
    ...Object.entries(limits).map(([name, value]) => [`limits.${name}`, String(value)]),
  ]);
}

export function programText({ program, launcher, args, model, sandbox }: Agent): string {
  const words = [...launcher, ...(program.kind === "cli" ? [program.cli] : program.argv), ...args].map(shellWord);
  const notes = [program.kind === "acp" && "ACP", model, sandbox !== "workspace" && `sandbox: ${sandbox}`].filter(
    Boolean,
  );
  return `${words.join(" ")}${notes.length > 0 ? ` (${notes.join(", ")})` : ""}`;
}

/** As it is typed in a shell. */
export function shellWord(word: string): string {
  return /^[\p{L}\d_@%+=:,./-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

function rows(label: string, values: string[]): string[][] {
  return values.length > 0 ? values.map((value, index) => [index === 0 ? label : "", value]) : [[label, "none"]];
}
