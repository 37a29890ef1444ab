import { lstatSync } from "node:fs";
import { join } from "node:path";
import { isIgnored } from "../../git/ignored.ts";
import type { Project } from "../../git/repo.ts";
import { placeOf } from "../../git/worktree-list.ts";
import { readIfPresent } from "../../system/files.ts";
import { exclude } from "../excludes.ts";
import { type Marks, readAroundBlock, removeBlock, writeBlock } from "../marked-block.ts";
import type { Checkout } from "../pool-paths.ts";
import { contractText, copyNotice } from "./text.ts";

export const SHARED_FILE = "AGENTS.md";
export const contractMarks: Marks = { start: "<!-- gitcollab:start -->", end: "<!-- gitcollab:end -->" };

// An edit to a tracked file would be handed off, or if hidden with skip-worktree would stop merges. So the contract
// travels in ignored files that the CLIs read by themselves. Codex reads its file in place of AGENTS.md.
const CODEX_FILE = "AGENTS.override.md";
const CLAUDE_FILE = "CLAUDE.local.md";
const carriers = [CODEX_FILE, CLAUDE_FILE];

/** Puts the block into AGENTS.md of the person's checkout. True when that changed the file. */
export function writeSharedContract(checkout: string): boolean {
  return writeBlock(join(checkout, SHARED_FILE), contractMarks, contractText);
}

/** Puts the contract where the agent in this worktree reads it, and where git does not see it. */
export async function deliverContract({ repo }: Project, worktree: Checkout): Promise<void> {
  exclude(repo, carriers);
  const shared = readAroundBlock(join(worktree.path, SHARED_FILE), contractMarks);
  for (const file of carriers) {
    const path = join(worktree.path, file);
    if (isLink(path) || !(await isIgnored(placeOf(repo, worktree), file))) continue;
    const hidesShared = file === CODEX_FILE && readAroundBlock(path, contractMarks) === "";
    const copy =
      hidesShared && shared && !isLink(join(worktree.path, SHARED_FILE)) ? `\n${copyNotice}\n\n${shared}` : "";
    writeBlock(path, contractMarks, contractText + copy);
  }
}

/** The files of this worktree that should carry the contract and do not. */
export function missingContractFiles({ path }: Checkout): string[] {
  return carriers.filter((file) => !readIfPresent(join(path, file))?.includes(contractMarks.start));
}

export async function withdrawContract({ repo }: Project, worktree: Checkout): Promise<void> {
  for (const file of carriers) {
    if (await isIgnored(placeOf(repo, worktree), file)) removeBlock(join(worktree.path, file), contractMarks);
  }
}

/** An agent can point a link anywhere, and gitcollab runs outside its sandbox. */
function isLink(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
}
