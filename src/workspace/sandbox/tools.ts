import { delimiter, isAbsolute } from "node:path";
import which from "which";
import type { Env } from "../../system/env.ts";
import { bubblewrap } from "./bubblewrap.ts";
import { codexSandbox } from "./codex.ts";
import type { Policy } from "./policy.ts";
import { seatbelt } from "./seatbelt.ts";

export interface SandboxTool {
  name: string;
  command: string;
  platforms: NodeJS.Platform[];
  /** What to do when it cannot start. */
  fix: string;
  /** Another way to start it, for a machine on which it fails with this message. */
  fallback?: { after: RegExp; tool: SandboxTool };
  wrap(program: string, policy: Policy, argv: string[], env: Env): { argv: string[]; env: Env };
}

/** The first tool that this machine has. */
export function findSandbox(env: Env): { tool: SandboxTool; program: string } | undefined {
  // A relative entry would find a program that the checkout supplies.
  const folders = (env.PATH ?? "").split(delimiter).filter(isAbsolute);
  for (const tool of [bubblewrap, codexSandbox, seatbelt].filter(({ platforms }) =>
    platforms.includes(process.platform),
  )) {
    const program = folders.length > 0 && which.sync(tool.command, { path: folders.join(delimiter), nothrow: true });
    if (program) return { tool, program };
  }
  return undefined;
}
