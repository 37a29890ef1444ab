import { findMergeBase, isAncestor } from "../../git/history.ts";
import { type Change, cannotStart, lastRound } from "../../model/change/change.ts";
import { choosePanel, type Panel } from "../../model/change/panel.ts";
import { randomId } from "../../model/ids.ts";
import { findChange } from "../../model/state.ts";
import { type Context, requireAgent, requireReviewer } from "../context.ts";
import { aheadOf, requireTarget } from "../handoff/ahead.ts";
import { loadChange } from "../pick.ts";
import type { Survey } from "../survey.ts";
import type { Transaction } from "../transact.ts";
import { requireSpan, type Span } from "./span.ts";
import { findWriters, refuseSecondOpinion } from "./writers.ts";

/** Tries a change again that was paused by a failure. A question to the person stays. */
export function retry(context: Context, tx: Transaction, change: Change): boolean {
  const isStopped = change.hold?.reason === "stopped" && context.caller.kind === "person";
  if (change.clone !== tx.clone || change.unfinished || !(cannotStart(change) || isStopped)) return false;
  tx.add({ type: "resumed", change: change.id, panel: currentPanel(context, change) });
  return true;
}

/** The change's reviewers, less those who have left the config. */
export function currentPanel({ config }: Context, change: Change): Panel {
  return choosePanel(config, change.writers, [], change);
}

/** Opens a change for one review of a branch or of `base..tip`, unless that very content has its review already. */
export async function requestReview(
  context: Context,
  tx: Transaction,
  found: Survey,
  range: string,
  to: string[],
): Promise<Change> {
  const { repo, config } = context;
  const span = await requireSpan(context, range);
  const known = await findReviewOf(context, tx, span, to);
  if (known) {
    retry(context, tx, known);
    return known;
  }
  const targetTip = await requireTarget(repo, config.base);
  const isOnTarget = await isAncestor(repo, span.commit, targetTip);
  const commits = (await aheadOf(repo, span.commit, span.base)).commits.map(({ commit }) => commit);
  refuseSecondOpinion(context, found, commits);
  const writers = await findWriters(context, found, commits, isOnTarget);
  const [author = context.caller.name] = writers;
  const isBranch = !isOnTarget && span.base === (await findMergeBase(repo, span.commit, targetTip));
  const id = randomId("c");
  const asked = to.map((name) => requireReviewer(context, name, [author, ...writers]));
  const panel = choosePanel(config, [author, ...writers], asked, undefined);
  const opens = {
    title: span.title,
    author,
    target: config.base,
    once: true,
    since: isBranch ? undefined : span.base,
  } as const;
  tx.add({ ...firstRound(context, id, span, panel), opens });
  return findChange(tx.state, id) as Change;
}

export function firstRound({ config }: Context, change: string, { base, commit, tree, intent }: Span, panel: Panel) {
  const hasChecks = Object.keys(config.checks).length > 0;
  return {
    type: "handoff",
    change,
    round: 1,
    commit,
    tree,
    base,
    intent,
    ruledOut: [] as string[],
    ...panel,
    hasChecks,
    maxRounds: config.maxRounds,
  } as const;
}

/** The person may ask again for a review that is over. An agent could go on asking until it liked the answer. */
async function findReviewOf(
  context: Context,
  { state }: Transaction,
  span: Span,
  to: string[],
): Promise<Change | undefined> {
  const over = context.caller.kind === "person" ? [] : state.settled.filter(({ outcome }) => outcome === "closed");
  const ended = over
    .filter(({ commits }) => commits.includes(span.commit))
    .map(({ id }) => loadChange(context, state, id));
  return [...(await Promise.all(ended)), ...state.changes].findLast((change) => {
    const round = lastRound(change);
    const hasAll = to.every((name) => change.reviewers.includes(requireAgent(context, name).name));
    return hasAll && round?.commit === span.commit && round.base === span.base && !round.ended;
  });
}
