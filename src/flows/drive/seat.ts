import { join } from "node:path";
import { settleInterruptedAdds } from "../../git/half-added.ts";
import { isAncestor } from "../../git/history.ts";
import { agentWorktreePath, worktreesRoot } from "../../git/repo.ts";
import { findUnsavedWork } from "../../git/unsaved-work.ts";
import { listWorktrees, type Worktree } from "../../git/worktree-list.ts";
import { type Change, lastRound } from "../../model/change/change.ts";
import { agentBranch } from "../../model/config.ts";
import { randomId } from "../../model/ids.ts";
import { isHolderAlive, presenceOf } from "../../store/liveness.ts";
import { CollabError } from "../../system/errors.ts";
import { isFolderInUse } from "../../system/folder-use.ts";
import { moveWorktree } from "../../workspace/move.ts";
import { findOwner } from "../../workspace/owner.ts";
import { addWorktree } from "../../workspace/worktrees.ts";
import type { Context } from "../context.ts";
import { requireTarget } from "../handoff/ahead.ts";
import { changesIn, tipOf, worktreeOf } from "../handoff/whereabouts.ts";
import type { Survey } from "../survey.ts";

/** The branch for a new change's driver: that of its own worktree if nothing else goes on there, or else a new one. */
export async function chooseBranch(context: Context, found: Survey, driver: string, start: string): Promise<string> {
  const home = found.worktrees.find(({ path }) => path === agentWorktreePath(context, driver));
  const isFree =
    home?.head &&
    home.branch === agentBranch(driver) &&
    changesIn(found, home).length === 0 &&
    !isOccupied(context, home, driver) &&
    (await isAncestor(context.repo, home.head, start)) &&
    !(await findUnsavedWork(context.repo, home));
  return isFree ? agentBranch(driver) : spareBranch(driver);
}

/** The branch for a new change that starts from `lower`: that change's own, if it is free and still at `start`. */
export async function chooseBranchFor(
  context: Context,
  found: Survey,
  driver: string,
  lower: Change,
  start: string,
): Promise<string> {
  const seat = await chooseSeat(context, found, lower, driver);
  return seat.start === start ? seat.branch : spareBranch(driver);
}

/** Where a driver's next turn on an open change takes place: on the change's branch, unless that is someone else's now. */
export async function chooseSeat(
  context: Context,
  found: Survey,
  change: Change,
  driver: string,
): Promise<{ branch: string; start: string }> {
  const { repo } = context;
  const { branch, drive } = change;
  const round = lastRound(change);
  const worktree = worktreeOf(change, found.worktrees);
  const isTop = !branch || found.state.changes.findLast((each) => isOnBranch(each, found.clone, branch)) === change;
  const tip = round && isTop ? await tipOf(repo, change, found.worktrees) : undefined;
  const start = tip || round?.commit || drive?.start || (await requireTarget(repo, change.target));
  const isDrivers = drive?.driver === driver && drive.branch === branch;

  const canStay = async (): Promise<boolean> => {
    if (!worktree?.head) return isDrivers && drive.branch.startsWith(agentBranch(driver));
    if (findOwner(context, worktree) !== driver) return false;
    const isBusy = isOccupied(context, worktree, driver);
    if (!(await findUnsavedWork(repo, worktree)))
      return !isBusy && (isDrivers || (await isAncestor(repo, worktree.head, start)));
    // What an interrupted turn left there is the driver's own, and is not left behind.
    if (!isDrivers || !change.unfinished) return false;
    if (!isBusy) return true;
    throw new CollabError(`${worktree.path} holds the unfinished work of ${change.id}, and is in use`, {
      hint: `close the agent or shell that is open there, then \`gitcollab resume ${change.id}\``,
    });
  };
  return { branch: branch && isTop && (await canStay()) ? branch : spareBranch(driver), start };
}

/** The worktree of a driven change, made or brought to the change's start where that has not happened yet. */
export async function takeSeat(context: Context, change: Change): Promise<Worktree> {
  const { repo } = context;
  const { driver, branch, start } = change.drive as NonNullable<Change["drive"]>;
  await settleInterruptedAdds(context.repo);
  const worktree = (await listWorktrees(repo)).find((each) => each.branch === branch);
  if (!worktree) {
    const path =
      branch === agentBranch(driver)
        ? agentWorktreePath(context, driver)
        : join(worktreesRoot(context), branch.replace(/^collab\//, "").replaceAll("/", "-"));
    return addWorktree(context, { owner: driver, path, branch, start });
  }
  if (!worktree.head || worktree.head === start || !(await isAncestor(repo, worktree.head, start))) return worktree;
  const obstacle = await moveWorktree(repo, worktree, start);
  if (obstacle)
    throw new CollabError(`${worktree.path} cannot be brought up to date: ${obstacle}`, {
      hint: "move what is in the way, then `gitcollab resume`",
    });
  return { ...worktree, head: start };
}

/** A branch for one change alone. Its worktree is made when the driver first needs it. */
export function spareBranch(driver: string): string {
  return agentBranch(randomId(driver, 6));
}

function isOnBranch(change: Change, clone: string, branch: string): boolean {
  return change.clone === clone && change.branch === branch;
}

function isOccupied(context: Context, worktree: Worktree, agent: string): boolean {
  const isHome = worktree.path === agentWorktreePath(context, agent);
  const isLive = isHome && isHolderAlive(context.repo, presenceOf(agent));
  return isLive || worktree.gitDir === context.repo.ownGitDir || isFolderInUse(worktree.path);
}
