import { join } from "node:path";
import type { Agent } from "../../model/config.ts";
import type { Env } from "../../system/env.ts";
import { readJsonCache } from "../../system/files.ts";
import { isOnPath } from "../installed.ts";

const accountKeys = [
  "env",
  "model",
  "effortLevel",
  "apiKeyHelper",
  "awsAuthRefresh",
  "awsCredentialExport",
  "gcpAuthRefresh",
];

/** What the person's own settings say about reaching a model. `--restricted` ignores that file along with the project's. */
export function accountSettings(agent: Agent, env: Env): { env?: Env } {
  const home = env.HOME ?? env.USERPROFILE;
  const folder = env.CLAUDE_CONFIG_DIR ?? (home && join(home, ".claude"));
  if (!folder || agent.launcher.length > 0) return {};
  const settings = readJsonCache<object>(join(folder, "settings.json")) ?? {};
  return Object.fromEntries(Object.entries(settings).filter(([key]) => accountKeys.includes(key)));
}

/** Why Claude Code's sandbox cannot start here. Behind a launcher that is unknown, and Claude Code itself refuses. */
export function claudeSandboxGap(agent: Agent, env: Env): { text: string; fix: string } | undefined {
  if (agent.launcher.length > 0 || process.platform === "darwin") return undefined;
  if (process.platform === "win32") {
    return { text: "gitcollab cannot use Claude Code's sandbox on Windows", fix: "run gitcollab under WSL" };
  }
  const missing = ["bwrap", "socat"].filter((tool) => !isOnPath(tool, env));
  if (missing.length === 0) return undefined;
  return {
    text: `Claude Code's sandbox needs ${missing.join(" and ")}`,
    fix: "install the packages bubblewrap and socat",
  };
}
