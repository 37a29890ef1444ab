import { type Commit, readCommit } from "../../git/history.ts";
import { isShallow, readRange } from "../../git/lineage.ts";
import { mergeTrees } from "../../git/merge.ts";
import type { Repo } from "../../git/repo.ts";
import { faultOf, overrideOf } from "../../model/change/approval.ts";
import { titleOf } from "../../model/text.ts";
import { type Ledger, readLedger } from "../../store/ledger.ts";
import { CollabError, usageError } from "../../system/errors.ts";
import type { Step, Verification } from "../../views/sync/verify.ts";
import type { Context } from "../context.ts";
import { requireCommit } from "../review/span.ts";
import { findHint } from "./hints.ts";
import { type Link, linksTo } from "./links.ts";

type Judged = Pick<Step, "state" | "reason" | "changes"> & { next: string[] };

/** Walks down from the tip. An approval takes the walk to the commit that it starts from; anything else, to the parents. */
export async function verifyRange(context: Context, range: string): Promise<Verification> {
  const { repo, config } = context;
  const sides = range.includes("..") ? range.split(/\.{2,3}/) : [config.base, range];
  if (sides.length !== 2) throw usageError(`${range} is no range`, "name one such as main..HEAD");
  const [from = "", tip = ""] = await Promise.all(sides.map((side) => requireCommit(context, side || "HEAD")));
  const [commits, ledger] = await Promise.all([readRange(repo, from, tip), readLedger(repo)]);
  if (commits.length === 0)
    throw usageError(
      `${range} ${range.includes("..") ? "has no commits" : `adds no commits to ${config.base}`}, so there is nothing to verify`,
      "name a range, such as HEAD~3..HEAD",
    );
  if (isShallow(repo) && commits.some(({ parents }) => parents.length === 0))
    throw new CollabError("this shallow clone lacks part of the range", { hint: "run `git fetch --unshallow`" });

  const inRange = new Map(commits.map((commit) => [commit.commit, commit]));
  const due = new Set([tip]);
  const steps: Step[] = [];
  for (const commit of commits) {
    if (!due.has(commit.commit)) continue;
    context.signal.throwIfAborted();
    const { next, ...judged } = await judge(repo, ledger, commit, inRange);
    steps.push({ commit: commit.commit, title: titleOf(commit.message), ...judged });
    for (const each of next) due.add(each);
  }
  return { range, commits: commits.length, steps: steps.reverse(), hasJournal: !ledger.isEmpty };
}

async function judge(repo: Repo, ledger: Ledger, top: Commit, inRange: Map<string, Commit>): Promise<Judged> {
  const { parents } = top;
  let faulty: Link | undefined;
  for await (const link of linksTo(repo, ledger, top, (commit) => inRange.has(commit))) {
    if (!link.matches.some(faultOf)) return { state: "approved", changes: changesOf(link), next: [link.from] };
    faulty ??= link;
  }
  const idle = await addsNothing(repo, top, inRange);
  const isOverride = faulty?.matches.some(({ change }) => overrideOf(change));
  if (idle && !isOverride) return { state: "empty", reason: idle, changes: [], next: parents };
  if (faulty) {
    const reason = faulty.matches.flatMap((match) => faultOf(match) ?? []).join("; ");
    return { state: isOverride ? "override" : "unapproved", reason, changes: changesOf(faulty), next: parents };
  }
  const hint = findHint(ledger, top);
  const reason =
    parents.length > 1
      ? "this merge has edits of its own, and no review covers them"
      : hint
        ? `its ${hint.how} points to ${hint.change.id}, but this content was not reviewed`
        : "no review covers it";
  return { state: "unapproved", reason, changes: [], next: parents };
}

async function addsNothing(
  repo: Repo,
  { tree, parents }: Commit,
  inRange: Map<string, Commit>,
): Promise<string | undefined> {
  const [first, second, third] = parents;
  if (!first || third) return undefined;
  if (!second)
    return tree === (inRange.get(first) ?? (await readCommit(repo, first))).tree ? "changes nothing" : undefined;
  const merged = await mergeTrees(repo, first, second).catch((error) => {
    // Unrelated histories have no merge to compare with.
    if (error instanceof CollabError && error.message.includes("unrelated histories")) return { conflicts: [] };
    throw error;
  });
  return "tree" in merged && merged.tree === tree ? "a clean merge" : undefined;
}

function changesOf({ matches }: Link): Step["changes"] {
  return matches.map(({ change, round }) => ({
    id: change.id,
    round: round.number,
    reviewers: round.verdicts.map(({ by }) => by),
    waived: change.findings.filter(({ state }) => state === "waived").length,
  }));
}
