import { lstatSync } from "node:fs";
import { join } from "node:path";
import type { Checkout } from "../../git/checkout.ts";
import { isIgnored } from "../../git/ignored.ts";
import type { Project } from "../../git/repo.ts";
import { placeOf } from "../../git/worktree-list.ts";
import { type CliName, findAgent } from "../../model/config.ts";
import { isWithin, readIfPresent } from "../../system/files.ts";
import { realPathOf } from "../../system/folders.ts";
import { exclude } from "../excludes.ts";
import { type Marks, readAroundBlock, removeBlock, writeBlock } from "../marked-block.ts";
import { findOwner } from "../owner.ts";
import { contractText, copyNotice } from "./text.ts";

export const SHARED_FILE = "AGENTS.md";
export const contractMarks: Marks = { start: "<!-- gitcollab:start -->", end: "<!-- gitcollab:end -->" };

// An edit to a tracked file would be handed off, or, hidden with skip-worktree, would stop merges. So the contract
// travels in an ignored file that the CLI reads by itself: the first of these that git does ignore.
const carriers: Record<CliName, string[]> = {
  claude: [".claude/rules/gitcollab.md", "CLAUDE.local.md"],
  codex: ["AGENTS.override.md"],
  gemini: ["GEMINI.md"],
  kimi: [".kimi-code/AGENTS.md"],
  opencode: [],
};

/** Where one of these is present, its CLI no longer reads AGENTS.md. */
const hidingShared = ["AGENTS.override.md", "CLAUDE.local.md"];

/** Puts the block into AGENTS.md of the person's checkout. True when that changed the file. */
export function writeSharedContract(checkout: string): boolean {
  return writeBlock(join(checkout, SHARED_FILE), contractMarks, contractText);
}

/** Puts the contract where the agent in this worktree reads it, and where git does not see it. */
export async function deliverContract(project: Project, worktree: Checkout): Promise<void> {
  const readers = new Set([cliOf(project, worktree) ?? "claude", "claude", "codex"] as const);
  for (const cli of readers) {
    for (const file of carriers[cli]) {
      exclude(project.repo, [file]);
      if (!(await isOursToWrite(project, worktree, file))) continue;
      const path = join(worktree.path, file);
      const shared = hidingShared.includes(file) && !readAroundBlock(path, contractMarks) && readShared(worktree);
      writeBlock(path, contractMarks, shared ? `${contractText}\n${copyNotice}\n\n${shared}` : contractText);
      break;
    }
  }
}

/** Whether a file that this worktree's agent reads has the contract. What a program of the user's reads is unknown. */
export function hasContract(project: Project, worktree: Checkout): boolean {
  const cli = cliOf(project, worktree);
  const files = cli ? [...carriers[cli], SHARED_FILE] : [];
  return !cli || files.some((file) => readIfPresent(join(worktree.path, file))?.includes(contractMarks.start));
}

export async function withdrawContract(project: Project, worktree: Checkout): Promise<void> {
  for (const file of Object.values(carriers).flat()) {
    if (await isOursToWrite(project, worktree, file)) removeBlock(join(worktree.path, file), contractMarks);
  }
}

function cliOf(project: Project, worktree: Checkout): CliName | undefined {
  const program = findAgent(project.config, findOwner(project, worktree) ?? "")?.program;
  return program?.kind === "cli" ? program.cli : undefined;
}

/** An agent can point a link anywhere, and gitcollab runs outside its sandbox. Git ignores no path behind a link. */
async function isOursToWrite({ repo }: Project, worktree: Checkout, file: string): Promise<boolean> {
  const stat = lstatSync(join(worktree.path, file), { throwIfNoEntry: false });
  return (!stat || stat.isFile()) && isIgnored(placeOf(repo, worktree), file);
}

function readShared({ path }: Checkout): string {
  const file = realPathOf(join(path, SHARED_FILE));
  return isWithin(realPathOf(path), file) ? readAroundBlock(file, contractMarks) : "";
}
