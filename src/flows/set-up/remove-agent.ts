import { deleteBranchIfMerged } from "../../git/agent-worktree.ts";
import { readBranch } from "../../git/refs.ts";
import { agentWorktreePath } from "../../git/repo.ts";
import { findUnsavedWork } from "../../git/unsaved-work.ts";
import type { Worktree } from "../../git/worktree-list.ts";
import { agentBranch } from "../../model/config.ts";
import { CollabError } from "../../system/errors.ts";
import { isFolderInUse } from "../../system/folder-use.ts";
import { repairAgentWorktree } from "../../workspace/repair.ts";
import { findWorktree, removeWorktree } from "../../workspace/worktrees.ts";
import type { Context } from "../context.ts";
import { changeConfig } from "./change-config.ts";

/** Refuses while the worktree holds work that exists nowhere else. Names the branch if it stays. */
export async function removeAgent(context: Context, name: string): Promise<{ keptBranch?: string }> {
  await repairAgentWorktree(context, name);
  const worktree = await findWorktree(context, agentWorktreePath(context, name));
  const reason = worktree && (await reasonToKeep(context, worktree));
  if (reason) {
    throw new CollabError(`${name} stays, with its worktree ${worktree.path}: ${reason}`, {
      hint: "commit, push or discard what is there, leave the folder, and try again",
    });
  }
  await changeConfig(context, [{ key: ["agents", name] }]);
  if (worktree) await removeWorktree(context, worktree);
  return { keptBranch: await retireBranch(context, name) };
}

export async function reasonToKeep({ repo }: Context, worktree: Worktree): Promise<string | undefined> {
  const work = await findUnsavedWork(repo, worktree);
  if (work) return `it has ${work}`;
  return isFolderInUse(worktree.path) ? "a shell or an agent is running in it" : undefined;
}

/** Deletes the agent's branch if the base has all of it, and otherwise gives its name. */
export async function retireBranch({ repo, config }: Context, name: string): Promise<string | undefined> {
  const branch = agentBranch(name);
  const stays = (await readBranch(repo, branch)) && !(await deleteBranchIfMerged(repo, branch, config.base));
  return stays ? branch : undefined;
}
