import { agentWorktreePath } from "../../git/repo.ts";
import { listWorktrees, type Worktree } from "../../git/worktree-list.ts";
import { CollabError } from "../../system/errors.ts";
import type { Diagnosis } from "../../views/set-up/doctor.ts";
import { hasContract } from "../../workspace/contract/files.ts";
import { probeHooks, probeUserHooks } from "../../workspace/hooks/probe.ts";
import { findOwner } from "../../workspace/owner.ts";
import { isPoolPath } from "../../workspace/pool-paths.ts";
import { findWorktree } from "../../workspace/worktrees.ts";
import type { Context } from "../context.ts";

const fix = "run `gitcollab init`";

/** The hooks in every checkout where somebody commits, and each agent's worktree and contract. */
export async function examineCheckouts(context: Context): Promise<Diagnosis[]> {
  const found: Diagnosis[] = [];
  for (const worktree of await listWorktrees(context.repo)) {
    if (!isPoolPath(context, worktree.path)) found.push(...(await examineHooks(context, worktree)));
  }
  for (const { name } of context.config.agents) {
    const path = agentWorktreePath(context, name);
    const worktree = await findWorktree(context, path);
    if (!worktree) found.push({ severity: "error", text: `${name} has no worktree at ${path}`, fix });
    else if (!hasContract(context, worktree)) {
      found.push({
        severity: "warning",
        text: `no file that ${name} reads in its worktree has the contract`,
        fix: `${fix}; if that is not enough, commit the block from AGENTS.md in the file that its CLI reads`,
      });
    }
  }
  return found;
}

async function examineHooks(context: Context, worktree: Worktree): Promise<Diagnosis[]> {
  const owner = findOwner(context, worktree);
  const isHome = worktree.path === context.repo.home;
  const where = isHome ? "your checkout" : owner ? `${owner}'s worktree` : worktree.path;
  try {
    const [ours, theirs] = await Promise.all([probeHooks(context, worktree), probeUserHooks(context, worktree)]);
    const found: Diagnosis[] = [
      ours
        ? { severity: "error", text: `in ${where}, ${ours.text}`, fix: ours.fix }
        : { severity: "ok", text: `the hooks fire in ${where}` },
    ];
    if (theirs) found.push({ severity: "warning", text: `in ${where}, ${theirs.text}`, fix: theirs.fix });
    return found;
  } catch (error) {
    if (!(error instanceof CollabError)) throw error;
    return [
      { severity: "error", text: `in ${where}, ${error.message}`, fix: owner ? fix : "run `git worktree repair`" },
    ];
  }
}
