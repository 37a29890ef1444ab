import type { Context } from "../../flows/context.ts";
import { look } from "../../flows/dispatch.ts";
import { requireTarget } from "../../flows/handoff/ahead.ts";
import { findCoverage, findStaleTip } from "../../flows/land/coverage.ts";
import { pickChange } from "../../flows/pick.ts";
import { sensitiveIn } from "../../flows/review/verdict.ts";
import { type FileDiff, readDiff } from "../../git/diff.ts";
import { type Change, lastRound } from "../../model/change/change.ts";
import { take } from "./query.ts";
import type { Query } from "./reads.ts";

/** What accepting a change would bring in. */
export interface Landing {
  /** The change, then those below it that land with it. */
  parts: { change: Change; files: FileDiff[]; sensitive: string[] }[];
  /** Why it would take an override. */
  gaps: string[];
  /** Where the author's branch has moved on to. */
  staleTip?: string;
}

export async function readLanding(context: Context, query: Query): Promise<Landing> {
  const { repo, config } = context;
  const found = await look(context);
  const top = pickChange(context, found, take(query, "id", "id"), { described: "open", test: () => true });
  const { chain, gaps } = await findCoverage(repo, found, top, await requireTarget(repo, top.target));
  const parts = chain.map(async (change) => {
    const round = lastRound(change);
    const files = round ? await readDiff(repo, round.base, round.commit) : [];
    return { change, files: files.map(({ patch: _, ...file }) => file), sensitive: sensitiveIn(config, files) };
  });
  return { parts: await Promise.all(parts), gaps, staleTip: await findStaleTip(repo, found, top) };
}
