import type { ReviewMaterial, ShownFile } from "../../agents/prompts/review.ts";
import { findGenerated } from "../../git/attributes.ts";
import { decodePatch, type FileDiff, readDiff } from "../../git/diff.ts";
import type { Repo } from "../../git/repo.ts";
import { type Change, lastRound, type Round } from "../../model/change/change.ts";
import { artifactOf, isLockfile, isMinified } from "../../model/change/files.ts";
import { loadState } from "../../store/snapshot.ts";
import type { Context } from "../context.ts";
import { adviceFor } from "../share/advice.ts";
import { sensitiveIn } from "./verdict.ts";

const MAX_PASTED_BYTES = 300_000;

/** What one reviewer is sent for the last round, and the whole change's diff. */
export async function gatherMaterial(
  context: Context,
  change: Change,
  reviewer: string,
): Promise<{ material: ReviewMaterial; whole: FileDiff[] }> {
  const { repo, config } = context;
  const round = lastRound(change) as Round;
  const since = lastJudged(change, round, reviewer);
  const [state, whole, delta] = await Promise.all([
    loadState(repo),
    readDiff(repo, round.base, round.commit),
    since ? readDiff(repo, since, round.commit) : undefined,
  ]);
  const files = await chooseShown(repo, round.base, delta ?? whole);
  const paths = whole.map(({ path }) => path);
  const artifact = artifactOf(paths);
  // A reviewer that gets only the difference had the advice with the whole.
  const advice = since ? [] : adviceFor(state, change, reviewer, paths);
  return {
    material: {
      change,
      round,
      reviewer,
      since,
      files,
      artifact,
      advice,
      sensitive: sensitiveIn(config, delta ?? whole),
    },
    whole,
  };
}

/** The last commit that this reviewer judged itself, on the same base. */
function lastJudged(change: Change, round: Round, reviewer: string): string | undefined {
  const verdict = change.rounds.flatMap(({ verdicts }) => verdicts).findLast(({ by }) => by === reviewer);
  return verdict?.base === round.base ? verdict.commit : undefined;
}

async function chooseShown(repo: Repo, base: string, files: FileDiff[]): Promise<ShownFile[]> {
  const generated = await findGenerated(
    repo,
    base,
    files.map(({ path }) => path),
  );
  let room = MAX_PASTED_BYTES;
  return files.map(({ patch, ...file }): ShownFile => {
    if (file.isBinary) return { ...file, listed: "binary" };
    if (isLockfile(file.path)) return { ...file, listed: "lockfile" };
    if (generated.has(file.path) || isMinified(file.path)) return { ...file, listed: "generated" };
    if (patch === undefined || patch.length > room) return { ...file, listed: "too large" };
    room -= patch.length;
    return { ...file, patch: decodePatch(patch).replace(/^index \w+\.\.\w+.*\n/m, "") };
  });
}
