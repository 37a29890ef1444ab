import type { ReviewMaterial, ShownFile } from "../../agents/prompts/review.ts";
import { findGenerated } from "../../git/attributes.ts";
import type { Checkout } from "../../git/checkout.ts";
import { decodePatch, type FileDiff, namesOf, readDiff } from "../../git/diff.ts";
import { type Change, lastRound, type Round } from "../../model/change/change.ts";
import { artifactOf, isLockfile, isMinified } from "../../model/change/files.ts";
import { loadState } from "../../store/snapshot.ts";
import type { Context } from "../context.ts";
import { adviceFor } from "../share/advice.ts";
import { sensitiveIn } from "./verdict.ts";

const MAX_PASTED_BYTES = 300_000;

export interface Diffs {
  whole: FileDiff[];
  /** The last commit that the reviewer judged, and what has changed since. */
  since?: string;
  delta?: FileDiff[];
}

export async function readDiffs({ repo }: Context, change: Change, reviewer: string): Promise<Diffs> {
  const round = lastRound(change) as Round;
  const since = lastJudged(change, round, reviewer);
  const [whole, delta] = await Promise.all([
    readDiff(repo, round.base, round.commit),
    since ? readDiff(repo, since, round.commit) : undefined,
  ]);
  return { whole, since, delta };
}

/** What one reviewer is sent for the last round. The checkout is of that round, and as git left it. */
export async function gatherMaterial(
  { repo, config }: Context,
  change: Change,
  reviewer: string,
  { whole, since, delta = whole }: Diffs,
  checkout: Checkout,
): Promise<ReviewMaterial> {
  const round = lastRound(change) as Round;
  const near = { path: checkout.path, changed: whole.flatMap(namesOf) };
  const shown = delta.flatMap(namesOf);
  const files = chooseShown(delta, await findGenerated(repo, round.base, near, shown));
  const paths = whole.map(({ path }) => path);
  const artifact = artifactOf(paths);
  // A reviewer that gets only the difference had the advice with the whole.
  const advice = since ? [] : adviceFor(await loadState(repo), change, reviewer, paths);
  return { change, round, reviewer, since, files, artifact, advice, sensitive: sensitiveIn(config, delta) };
}

/** The last commit that this reviewer judged itself, on the same base. */
function lastJudged(change: Change, round: Round, reviewer: string): string | undefined {
  const verdict = change.rounds.flatMap(({ verdicts }) => verdicts).findLast(({ by }) => by === reviewer);
  return verdict?.base === round.base ? verdict.commit : undefined;
}

function chooseShown(files: FileDiff[], generated: Set<string>): ShownFile[] {
  let room = MAX_PASTED_BYTES;
  return files.map(({ patch, ...file }): ShownFile => {
    if (file.isBinary) return { ...file, listed: "binary" };
    // An edit is not hidden by moving its file to where the generated ones are.
    const names = namesOf(file);
    if (names.every(isLockfile)) return { ...file, listed: "lockfile" };
    if (names.every((name) => generated.has(name) || isMinified(name))) return { ...file, listed: "generated" };
    if (patch === undefined || patch.length > room) return { ...file, listed: "too large" };
    room -= patch.length;
    return { ...file, patch: decodePatch(patch).replace(/^index \w+\.\.\w+.*\n/m, "") };
  });
}
