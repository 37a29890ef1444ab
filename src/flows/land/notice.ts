import { reachedBy } from "../../git/history.ts";
import { readBranch } from "../../git/refs.ts";
import { type Change, lastRound } from "../../model/change/change.ts";
import { phaseOf } from "../../model/change/phase.ts";
import { SYSTEM } from "../../model/config.ts";
import type { Context } from "../context.ts";
import type { Transaction } from "../transact.ts";

// Pairs of a commit and a target's tip that lacks it. That never changes, so a process asks git once.
const apart = new Set<string>();

/** Records each change that has reached its target, through `accept` or with stock git. */
export async function noticeLandings({ repo }: Context, tx: Transaction): Promise<void> {
  const candidates = tx.state.changes.filter(
    (change) => [change.clone, change.acceptance?.clone].includes(tx.clone) && canHaveLanded(change),
  );
  for (const target of new Set(candidates.map((change) => change.target))) {
    const tip = await readBranch(repo, target);
    if (!tip) continue;
    const moved = candidates.filter(
      (change) => change.target === target && (lastRound(change)?.base !== tip || change.acceptance),
    );
    const commits = moved
      .flatMap((change) => [change.acceptance?.as ?? [], lastRound(change)?.commit ?? []].flat())
      .filter((commit) => !apart.has(commit + tip));
    const reached = commits.length > 0 ? await reachedBy(repo, tip, commits) : [];
    for (const commit of commits) if (!reached.includes(commit)) apart.add(commit + tip);
    for (const change of moved) {
      const commit = lastRound(change)?.commit ?? "";
      const landed = { type: "landed", by: SYSTEM, change: change.id, target, commit } as const;
      const { from, as, squash, override } = change.acceptance ?? {};
      if (as && reached.includes(as)) tx.add({ ...landed, from, as, squash, override });
      else if (reached.includes(commit)) tx.add({ ...landed, as: commit, outside: change.since ? undefined : true });
    }
  }
}

/** Work that was on its target from the start counts as landed only once it is approved. */
function canHaveLanded(change: Change): boolean {
  if (change.rounds.length === 0) return false;
  return !change.since || change.acceptance !== undefined || (!change.once && phaseOf(change) === "approved");
}
