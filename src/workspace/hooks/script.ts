import { readFileSync } from "node:fs";
import which from "which";
import { localPath, type Project } from "../../git/repo.ts";
import { quoteForShell } from "../../model/text.ts";
import { readIfPresent, writeAtomically } from "../../system/files.ts";
import { launcherPath, shippedPath } from "../../system/installation.ts";
import { SCRIPT_FILE } from "./layout.ts";

/** hooks/hook.sh, under the settings that it reads. */
export function scriptFor({ repo, config }: Project): string {
  const settings = {
    node: process.execPath,
    launcher: launcherPath,
    bundle: shippedPath("dist", "main.cjs"),
    setsid: which.sync("setsid", { path: repo.env.PATH, nothrow: true }) ?? "",
    base: config.base,
  };
  const assignments = Object.entries(settings).map(([name, value]) => assignment(name, value));
  return `${assignments.join("")}\n${shippedScript()}`;
}

/** A repository has a copy of the script, which an upgrade does not reach. One that calls another install is left alone. */
export function refreshScript(project: Project): void {
  const path = localPath(project.repo, SCRIPT_FILE);
  const installed = readIfPresent(path);
  if (installed?.includes(assignment("launcher", launcherPath)) && !installed.endsWith(shippedScript()))
    writeAtomically(path, scriptFor(project), 0o644);
}

function assignment(name: string, value: string): string {
  return `${name}=${quoteForShell(value)}\n`;
}

function shippedScript(): string {
  return readFileSync(shippedPath("hooks", "hook.sh"), "utf8");
}
