import type { Checkout } from "../git/checkout.ts";
import { agentWorktreePath, type Project } from "../git/repo.ts";
import { readIfPresent, under, writeAtomically } from "../system/files.ts";

/** The agent whose worktree or review checkout this is. */
export function findOwner(project: Project, { path, gitDir }: Checkout): string | undefined {
  const named = readIfPresent(ownerFile(gitDir))?.trim();
  return named || project.config.agents.find(({ name }) => agentWorktreePath(project, name) === path)?.name;
}

export function setOwner({ gitDir }: Checkout, name: string): void {
  if (readIfPresent(ownerFile(gitDir)) !== `${name}\n`) writeAtomically(ownerFile(gitDir), `${name}\n`);
}

function ownerFile(gitDir: string): string {
  return under(gitDir, "collab-owner");
}
