import { patchIdOf, readDiff } from "../../git/diff.ts";
import { findCommitsTouching } from "../../git/lineage.ts";
import { readBranch } from "../../git/refs.ts";
import type { Repo } from "../../git/repo.ts";
import { type Change, lastRound, type Round } from "../../model/change/change.ts";
import { judgementOf } from "../../model/change/phase.ts";
import { SYSTEM } from "../../model/config.ts";
import { titleOf } from "../../model/text.ts";
import type { Context } from "../context.ts";
import { aheadOf } from "../handoff/ahead.ts";
import type { Transaction } from "../transact.ts";

const MAX_CANDIDATES = 20;

/** Closes each approved change of this clone that a forge has squashed or rebased onto its target, once that is pulled. */
export async function noticeCopies({ repo }: Context, tx: Transaction): Promise<void> {
  const approved = tx.state.changes.filter(
    (change) => change.clone === tx.clone && !change.since && !change.unfinished && judgementOf(change) === "approved",
  );
  for (const change of approved) {
    const round = lastRound(change) as Round;
    const as = await findCopy(repo, change, round);
    const { id, target } = change;
    if (as)
      tx.add({ type: "landed", by: SYSTEM, change: id, target, commit: round.commit, as, squash: true, outside: true });
  }
}

async function findCopy(repo: Repo, { target }: Change, { base, commit }: Round): Promise<string | undefined> {
  const tip = await readBranch(repo, target);
  if (!tip || tip === base) return undefined;
  const files = await readDiff(repo, base, commit);
  const patch = await patchIdOf(files);
  if (!patch || !files[0]) return undefined;
  const squashed = (await findCommitsTouching(repo, base, tip, files[0].path)).map((to) => ({ from: `${to}^`, to }));
  for (const spans of [squashed, await findRebased(repo, base, commit, tip)])
    for (const { from, to } of spans.slice(0, MAX_CANDIDATES))
      if (patch === (await patchIdOf(await readDiff(repo, from, to)))) return to;
  return undefined;
}

/** The runs of the target's commits that are as long as the change, and end in its title. */
async function findRebased(
  repo: Repo,
  base: string,
  commit: string,
  tip: string,
): Promise<{ from: string; to: string }[]> {
  const own = (await aheadOf(repo, commit, base)).commits.filter(({ parents }) => parents.length === 1);
  const { commits } = await aheadOf(repo, tip, base);
  return commits.flatMap(({ commit: to, message }, at) => {
    const from = commits[at + own.length - 1]?.parents[0];
    return own.length > 1 && from && titleOf(message) === titleOf(own[0]?.message ?? "") ? { from, to } : [];
  });
}
