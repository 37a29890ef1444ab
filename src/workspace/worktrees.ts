import { createWorktree, deleteWorktree } from "../git/agent-worktree.ts";
import type { Checkout } from "../git/checkout.ts";
import { settleInterruptedAdds, whileAdding } from "../git/half-added.ts";
import { readBranch } from "../git/refs.ts";
import { agentWorktreePath, localPath, type Project } from "../git/repo.ts";
import { findUnsavedWork } from "../git/unsaved-work.ts";
import { listWorktrees, type Worktree } from "../git/worktree-list.ts";
import { agentBranch } from "../model/config.ts";
import { CollabError } from "../system/errors.ts";
import { listFolder, realPathOf } from "../system/folders.ts";
import { withLock } from "../system/lock.ts";
import { deliverContract } from "./contract/files.ts";
import { setOwner } from "./owner.ts";
import { repairAgentWorktree } from "./repair.ts";

interface NewWorktree {
  owner: string;
  path: string;
  /** Checked out as it is if it exists, and otherwise made at `start`. */
  branch: string;
  start: string;
}

/** The hooks need no wiring here: they are set for the whole repository. */
export async function addWorktree(project: Project, { owner, path, branch, start }: NewWorktree): Promise<Worktree> {
  await settleInterruptedAdds(project.repo);
  if (listFolder(path).length > 0) {
    throw new CollabError(`${path} exists and is no worktree of this repository`, {
      hint: "move it away, or choose another folder with `gitcollab config set worktrees <folder>`",
    });
  }
  await whileAdding(project.repo, () => createWorktree(project.repo, path, branch, start));
  try {
    const worktree = await findWorktree(project, path);
    if (!worktree) throw new CollabError(`git does not list the new worktree ${path}`);
    setOwner(worktree, owner);
    await deliverContract(project, worktree);
    return worktree;
  } catch (error) {
    await deleteWorktree(project.repo, path);
    throw error;
  }
}

/** The agent's own worktree: as it is, mended after a move or a deletion, or new. */
export function ensureAgentWorktree(project: Project, name: string): Promise<Worktree> {
  return withLock(localPath(project.repo, "locks", `worktree-${name}`), async () => {
    const path = agentWorktreePath(project, name);
    await settleInterruptedAdds(project.repo);
    await repairAgentWorktree(project, name);
    const found = await findWorktree(project, path);
    if (!found)
      return addWorktree(project, { owner: name, path, branch: agentBranch(name), start: await baseTip(project) });
    setOwner(found, name);
    await deliverContract(project, found);
    return found;
  });
}

/** False, touching nothing, when the worktree holds work that exists nowhere else. Its branch stays. */
export async function removeWorktree({ repo }: Project, worktree: Checkout): Promise<boolean> {
  if (await findUnsavedWork(repo, worktree)) return false;
  await deleteWorktree(repo, worktree.path);
  return true;
}

export async function findWorktree({ repo }: Project, path: string): Promise<Worktree | undefined> {
  const real = realPathOf(path);
  return (await listWorktrees(repo)).find((worktree) => worktree.path === real);
}

async function baseTip({ repo, config }: Project): Promise<string> {
  const tip = await readBranch(repo, config.base);
  if (tip) return tip;
  throw new CollabError(`the base branch ${config.base} has no commit for a worktree to start from`, {
    hint: "make the first commit, then run `gitcollab init`",
  });
}
