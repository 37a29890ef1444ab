import { join } from "node:path";
import type { Repo } from "./repo.ts";
import { git, gitError, type Place, tryGit } from "./run.ts";

export interface ConfigValue {
  /** The file that sets it. */
  origin: string;
  value: string;
}

/** Every value that config files give a path setting, weakest first, with `~` expanded. */
export async function readPathSettings(place: Place, key: string): Promise<ConfigValue[]> {
  const fields = (await query(place, ["-z", "--show-origin", "--type=path", "--get-all", key])).split("\0");
  return fields.flatMap((origin, index) =>
    index % 2 === 0 && origin.startsWith("file:") ? [{ origin: origin.slice(5), value: fields[index + 1] ?? "" }] : [],
  );
}

/** Whether the repository's own config includes this file, named relative to the git dir. */
export async function hasInclude(repo: Repo, file: string): Promise<boolean> {
  return (await query(repo, [...ownFile(repo), "--fixed-value", "--get", "include.path", file])) !== "";
}

export async function removeInclude(repo: Repo, file: string): Promise<void> {
  if (!(await hasInclude(repo, file))) return;
  await git(repo, ["config", ...ownFile(repo), "--fixed-value", "--unset-all", "include.path", file]);
}

/** Includes the file at the very end, where its settings outweigh all others in the repository's config. */
export async function appendInclude(repo: Repo, file: string): Promise<void> {
  await removeInclude(repo, file);
  // `--add` would join an earlier [include] section; a section under a new name starts at the end.
  await git(repo, ["config", ...ownFile(repo), "gitcollab-include.path", file]);
  await git(repo, ["config", ...ownFile(repo), "--rename-section", "gitcollab-include", "include"]);
}

/** Text as a quoted value or subsection name of a git config file. */
export function quoteForConfig(text: string): string {
  return `"${text.replace(/["\\]/g, "\\$&")}"`;
}

function ownFile(repo: Repo): string[] {
  return ["--file", join(repo.commonDir, "config")];
}

async function query(place: Place, options: string[]): Promise<string> {
  const args = ["config", ...options];
  const result = await tryGit(place, args);
  if (result.code > 1) throw gitError(args, result);
  return result.stdout;
}
