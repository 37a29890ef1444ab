import { basename } from "node:path";
import { readBranch } from "../../git/refs.ts";
import type { Repo } from "../../git/repo.ts";
import type { Worktree } from "../../git/worktree-list.ts";
import { type Change, lastRound } from "../../model/change/change.ts";
import { awaitedBy, phaseOf } from "../../model/change/phase.ts";
import { PERSON, SYSTEM } from "../../model/config.ts";
import { short } from "../../model/ids.ts";
import type { State } from "../../model/state.ts";
import { isHolderAlive } from "../../store/liveness.ts";
import { CollabError } from "../../system/errors.ts";
import type { Transaction } from "../transact.ts";

export type Books = Pick<Transaction, "state" | "clone">;

/** The open changes whose work goes on in this worktree, oldest first. */
export function changesIn({ state, clone }: Books, worktree: Worktree): Change[] {
  return state.changes.filter((change) => change.clone === clone && isIn(change, worktree));
}

/** The change whose review keeps this worktree read-only. */
export function findReadOnly(books: Books, worktree: Worktree): Change | undefined {
  return changesIn(books, worktree).find(
    (change) => phaseOf(change) === "in-review" && (change.branch || lastRound(change)?.commit === worktree.head),
  );
}

/** Where the author's line of work stands now; nothing once its branch is gone. */
export async function tipOf(repo: Repo, change: Change, worktrees: Worktree[]): Promise<string | undefined> {
  return worktreeOf(change, worktrees)?.head ?? (change.branch && readBranch(repo, change.branch));
}

export function worktreeOf(change: Change, worktrees: Worktree[]): Worktree | undefined {
  return worktrees.find((worktree) => isIn(change, worktree));
}

/** Whether a run is at work on the change now. */
export function isDriven(repo: Repo, { drive }: Change): boolean {
  return drive !== undefined && isHolderAlive(repo, drive.holder);
}

/** Whether a later change on the same branch stands on this one. */
export function isBelowAnother({ changes }: State, { id, branch }: Change): boolean {
  return changes.some((upper) => lastRound(upper)?.stackedOn === id && upper.branch === branch);
}

function isIn(change: Change, worktree: Worktree): boolean {
  if (change.branch || worktree.branch) return change.branch === worktree.branch;
  return lastRound(change)?.worktree === basename(worktree.path);
}

export function readOnlyError(change: Change): CollabError {
  const awaited = awaitedBy(change).filter((name) => name !== SYSTEM);
  const reviewers = (awaited.length > 0 ? awaited : change.reviewers)
    .map((name) => (name === PERSON ? "the person" : name))
    .join(" and ");
  return new CollabError(
    `${change.author} is read-only while ${reviewers} reviews ${short(lastRound(change)?.commit ?? "")}`,
    {
      hint: "wait for the verdict with `gitcollab wait`, or take the handoff back with `gitcollab withdraw`",
    },
  );
}
