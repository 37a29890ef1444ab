import { resolve } from "node:path";
import { localPath, type Repo } from "../git/repo.ts";
import type { Config } from "../model/config.ts";
import { readIfPresent, readJsonCache, writeAtomically } from "../system/files.ts";

/** The copy of the config under the git dir: the only one that commands act on. */
export interface Approved {
  config: Config;
  /** The file that was approved, relative to the person's checkout, and its text at that time. */
  source?: { path: string; text: string };
  /** The person's PATH at that time. A hook started by an editor or a GUI client has a barer one. */
  path: string;
}

export function readApproved(repo: Repo): Approved | undefined {
  const approved = readJsonCache<Approved>(localPath(repo, "config.json"));
  return approved?.config ? approved : undefined;
}

export function writeApproved(repo: Repo, approved: Approved): void {
  writeAtomically(localPath(repo, "config.json"), `${JSON.stringify(approved, null, 2)}\n`);
}

/** Whether the config in the person's checkout is no longer what was approved. */
export function hasMovedOn(repo: Repo, { source }: Approved): boolean {
  if (!source) return false;
  const text = readIfPresent(resolve(repo.home, source.path));
  if (text === source.text) return false;
  return text === undefined || !source.path.endsWith("package.json") || section(text) !== section(source.text);
}

function section(packageJson: string): string | undefined {
  try {
    return JSON.stringify(JSON.parse(packageJson).gitcollab);
  } catch {
    return undefined;
  }
}
