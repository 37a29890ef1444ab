import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { localPath, type Project } from "../git/repo.ts";
import type { CheckResult } from "../model/events/parts.ts";
import { createSha256 } from "../system/digest.ts";
import { readJsonCache, writeAtomically } from "../system/files.ts";
import { listFolder } from "../system/folders.ts";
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
  const files = listFolder(folder).map((name) => join(folder, name));
  if (files.length <= MAX_PASSES) return;
  const dated = files.map((path) => ({ path, time: statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0 }));
  for (const { path } of dated.sort((a, b) => b.time - a.time).slice(MAX_PASSES * 0.8)) rmSync(path, { force: true });
}
