import { devNull } from "node:os";
import which from "which";
import { type Agent, type CliName, cliNames } from "../model/config.ts";
import type { Env } from "../system/env.ts";
import { CollabError } from "../system/errors.ts";
import { vendors } from "./vendors.ts";

export function findInstalledClis(env: Env): CliName[] {
  return cliNames.filter((cli) => isOnPath(cli, env));
}

export function requireInstalled(agent: Agent, env: Env): void {
  if (isInstalled(agent, env)) return;
  const { text, fix } = notInstalled(agent);
  throw new CollabError(text, { hint: fix });
}

export function isInstalled(agent: Agent, env: Env): boolean {
  return isOnPath(firstWord(agent), env);
}

export function notInstalled(agent: Agent): { text: string; fix: string } {
  const { name, program, launcher } = agent;
  const text = `${name} cannot start: \`${firstWord(agent)}\` was not found, or is not executable`;
  if (launcher.length > 0) return { text, fix: `install it, or correct \`agents.${name}.launcher\` in the config` };
  if (program.kind === "cli") return { text, fix: `install it with \`${installCommand(program.cli)}\`` };
  return { text, fix: `install it, or correct \`agents.${name}.${program.kind}\` in the config` };
}

export function installCommand(cli: CliName): string {
  return `npm install -g ${vendors[cli].npmPackage}`;
}

export function isOnPath(program: string, env: Env): boolean {
  // Given an empty path, `which` would search this process's own.
  return which.sync(program, { path: env.PATH || env.Path || devNull, nothrow: true }) !== null;
}

function firstWord({ launcher, program }: Agent): string {
  return launcher[0] ?? (program.kind === "cli" ? program.cli : (program.argv[0] ?? ""));
}
