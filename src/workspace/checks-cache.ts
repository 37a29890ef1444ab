import { rmSync } from "node:fs";
import { join } from "node:path";
import { localPath, type Project } from "../git/repo.ts";
import type { CheckResult } from "../model/events/parts.ts";
import { createSha256 } from "../system/digest.ts";
import { readJsonCache, writeAtomically } from "../system/files.ts";
import { pruneFolder } from "../system/folders.ts";
import { includedVersion } from "./include-list.ts";

const MAX_PASSES = 500;

/** Each configured check with its key, and its pass on `tree` if there is one. */
export function findPasses({ repo, config }: Project, tree: string) {
  const checks = Object.entries(config.checks);
  if (checks.length === 0) return [];
  const hash = createSha256().update(JSON.stringify([tree, config.setup, config.sandbox, includedVersion(repo)]));
  return checks.map(([name, command]) => {
    // The key covers the commands before this one, whose output it may have used.
    const key = hash.update(JSON.stringify(command)).copy().digest("hex");
    const stored = readJsonCache<CheckResult>(localPath(repo, "passes", key));
    const pass: CheckResult | undefined = stored?.exitCode === 0 ? { ...stored, name, cached: true } : undefined;
    return { name, command, key, pass };
  });
}

/** A failure is not kept, and takes back an earlier pass. */
export function storePass({ repo }: Project, key: string, result: CheckResult): void {
  const folder = localPath(repo, "passes");
  if (result.exitCode === 0) writeAtomically(join(folder, key), JSON.stringify(result));
  else rmSync(join(folder, key), { force: true });
  pruneFolder(folder, { above: MAX_PASSES, keep: MAX_PASSES * 0.8 });
}
