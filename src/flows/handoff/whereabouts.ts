import { basename } from "node:path";
import { readBranch } from "../../git/refs.ts";
import type { Repo } from "../../git/repo.ts";
import type { Worktree } from "../../git/worktree-list.ts";
import { type Change, lastRound } from "../../model/change/change.ts";
import { phaseOf } from "../../model/change/phase.ts";
import type { Transaction } from "../transact.ts";

type Books = Pick<Transaction, "state" | "clone">;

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
  const worktree = worktrees.find((each) => isIn(change, each));
  return worktree?.head ?? (change.branch && readBranch(repo, change.branch));
}

export function isIn(change: Change, worktree: Worktree): boolean {
  if (change.branch || worktree.branch) return change.branch === worktree.branch;
  return lastRound(change)?.worktree === basename(worktree.path);
}
