import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { findInstalledClis } from "../../agents/installed.ts";
import { detectCommands } from "../../config/detect.ts";
import { type ConfigFile, DEFAULT_FILE, findConfigFile } from "../../config/file.ts";
import type { Settings } from "../../config/schema.ts";
import { detectBaseBranch } from "../../git/base-branch.ts";
import type { Context } from "../context.ts";
import { personCheckout } from "./approve.ts";

/** The config that `init` offers: the file that is there, or else a new one from what it detects. Writes nothing. */
export async function proposeConfig(context: Context): Promise<ConfigFile> {
  const checkout = personCheckout(context);
  const existing = findConfigFile(checkout);
  if (existing) return existing;
  const settings: Settings = {
    base: await detectBaseBranch(context.repo),
    agents: Object.fromEntries(findInstalledClis(context.env).map((cli) => [cli, { cli }])),
    ...detectCommands(checkout),
  };
  return { path: join(checkout, DEFAULT_FILE), text: `${JSON.stringify(settings, null, 2)}\n`, settings };
}

/** Whether this very file is the approved one, so that `init` has nothing to ask. */
export function isApproved({ repo, approved }: Context, { path, text }: ConfigFile): boolean {
  const source = approved?.source;
  return source?.text === text && resolve(repo.home, source.path) === path && existsSync(path);
}
