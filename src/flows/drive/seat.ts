import { join } from "node:path";
import { isAncestor } from "../../git/history.ts";
import { fastForward } from "../../git/merge.ts";
import { agentWorktreePath, worktreesRoot } from "../../git/repo.ts";
import { findUnsavedWork } from "../../git/unsaved-work.ts";
import { listWorktrees, placeOf, type Worktree } from "../../git/worktree-list.ts";
import { type Change, lastRound } from "../../model/change/change.ts";
import { agentBranch } from "../../model/config.ts";
import { randomId } from "../../model/ids.ts";
import { isHolderAlive } from "../../store/liveness.ts";
import { CollabError } from "../../system/errors.ts";
import { isFolderInUse } from "../../system/folder-use.ts";
import { findOwner } from "../../workspace/owner.ts";
import { addWorktree } from "../../workspace/worktrees.ts";
import type { Context } from "../context.ts";
import { changesIn, isIn } from "../handoff/whereabouts.ts";
import type { Survey } from "../survey.ts";

/** The heartbeat of an agent's live session. */
export function presenceOf(agent: string): string {
  return `agent-${agent}`;
}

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

/** The branch on which a driver takes up an existing change: the change's own, unless someone else is at work there. */
export async function chooseBranchFor(
  context: Context,
  found: Survey,
  driver: string,
  change: Change,
  start: string,
): Promise<string> {
  const worktree = found.worktrees.find((each) => isIn(change, each));
  const isOwnBranch = change.drive?.driver === driver && change.drive.branch === change.branch;
  if (!worktree?.branch)
    return isOwnBranch && change.branch
      ? change.branch
      : change.rounds.length === 0
        ? chooseBranch(context, found, driver, start)
        : spareBranch(driver);
  if (findOwner(context, worktree) !== driver || isOccupied(context, worktree, driver)) return spareBranch(driver);
  if (changesIn(found, worktree).at(-1) !== change) return spareBranch(driver);
  // What an interrupted turn left there is the driver's own.
  return (isOwnBranch && change.unfinished) || !(await findUnsavedWork(context.repo, worktree))
    ? worktree.branch
    : spareBranch(driver);
}

/** The worktree of a driven change, made or brought to the change's start where that has not happened yet. */
export async function takeSeat(context: Context, change: Change): Promise<Worktree> {
  const { repo } = context;
  const { driver, branch, start } = change.drive as NonNullable<Change["drive"]>;
  const worktree = (await listWorktrees(repo)).find((each) => each.branch === branch);
  if (!worktree) {
    const path =
      branch === agentBranch(driver)
        ? agentWorktreePath(context, driver)
        : join(worktreesRoot(context), branch.replace(/^collab\//, "").replaceAll("/", "-"));
    return addWorktree(context, { owner: driver, path, branch, start: lastRound(change)?.commit ?? start });
  }
  if (!worktree.head || (await isAncestor(repo, start, worktree.head))) return worktree;
  const obstacle = await fastForward(placeOf(repo, worktree), start);
  if (obstacle)
    throw new CollabError(`${worktree.path} cannot be brought up to date: ${obstacle}`, {
      hint: "move what is in the way, then `gitcollab resume`",
    });
  return { ...worktree, head: start };
}

function isOccupied(context: Context, worktree: Worktree, agent: string): boolean {
  const isHome = worktree.path === agentWorktreePath(context, agent);
  return (isHome && isHolderAlive(context.repo, presenceOf(agent))) || isFolderInUse(worktree.path);
}

function spareBranch(driver: string): string {
  return agentBranch(randomId(driver, 6));
}
