import { patchIdOf, readDiff } from "../../git/diff.ts";
import { findCommitsTouching } from "../../git/lineage.ts";
import { readBranch } from "../../git/refs.ts";
import type { Repo } from "../../git/repo.ts";
import { type Change, lastRound, type Round } from "../../model/change/change.ts";
import { judgementOf } from "../../model/change/phase.ts";
import { SYSTEM } from "../../model/config.ts";
import type { Context } from "../context.ts";
import type { Transaction } from "../transact.ts";

const MAX_CANDIDATES = 20;

/** Closes each approved change of this clone that a forge has squashed onto its target, once that is pulled. */
export async function noticeSquashes({ repo }: Context, tx: Transaction): Promise<void> {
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
  for (const candidate of (await findCommitsTouching(repo, base, tip, files[0].path)).slice(0, MAX_CANDIDATES)) {
    if (patch === (await patchIdOf(await readDiff(repo, `${candidate}^`, candidate)))) return candidate;
  }
  return undefined;
}
