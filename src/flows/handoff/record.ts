import { type Ahead, type Commit, readCommit } from "../../git/history.ts";
import type { Worktree } from "../../git/worktree-list.ts";
import { type Change, lastRound, type Round } from "../../model/change/change.ts";
import { choosePanel } from "../../model/change/panel.ts";
import { judgementOf, phaseOf } from "../../model/change/phase.ts";
import { hasNewAnswer, unchangedStall } from "../../model/change/stalls.ts";
import { PERSON } from "../../model/config.ts";
import { short } from "../../model/ids.ts";
import { findChange } from "../../model/state.ts";
import { clip, titleOf } from "../../model/text.ts";
import { type HandoffMessage, parseHandoffMessage } from "../../model/trailer.ts";
import { CollabError } from "../../system/errors.ts";
import { findOwner } from "../../workspace/owner.ts";
import type { Context } from "../context.ts";
import type { Transaction } from "../transact.ts";
import { addRound } from "./add-round.ts";
import { aheadOf, requireTarget } from "./ahead.ts";
import { type Base, findBase } from "./base.ts";
import type { Origin } from "./origin.ts";
import { changesIn } from "./whereabouts.ts";

export interface Handoff {
  worktree: Worktree;
  author: string;
  commit: Commit;
  message: HandoffMessage;
  how: Origin["how"];
  /** The change that it continues, where the caller knows. */
  change?: Change;
}

export const MAX_INTENT_LENGTH = 20_000;

/** Records a handed-off commit as a new change, as a new round, or as the same round under a new commit id. */
export async function recordHandoff(context: Context, tx: Transaction, given: Handoff): Promise<Change> {
  const { repo } = context;
  const handoff = asRecorded(context, given);
  const { commit, message } = handoff;
  const here = handoff.change ?? changesIn(tx, handoff.worktree).at(-1);
  const target = here?.target ?? message.target ?? context.config.base;
  const targetTip = await requireTarget(repo, target);
  const ahead = await aheadOf(repo, commit.commit, targetTip);
  const current = here ?? findUnfinishedBelow(tx, handoff.author, target, ahead);
  if (current && handoff.how === "rebase") await carryLowerChange(context, tx, current, handoff, ahead);
  const base: Base = current?.since
    ? await readCommit(repo, current.since)
    : await findBase(repo, tx.state, { commit: commit.commit, target, targetTip, ahead, footing: current?.footing });

  const previous = current && lastRound(current);
  const descends = ahead.commits.some((each) => each.commit === previous?.commit);
  const isFresh = descends || handoff.how === "commit";
  const isSame = previous?.tree === commit.tree && (previous.base === base.commit || base.stackedOn === current);
  if (current && previous && isSame && !needsNewRound(context, current, previous, handoff, isFresh)) {
    const { branch } = handoff.worktree;
    tx.add({
      type: "moved",
      by: handoff.author,
      change: current.id,
      from: previous.commit,
      commit: commit.commit,
      branch,
    });
    if (isFresh && phaseOf(current) === "changes-requested") tx.add(unchangedStall(current));
    return current;
  }
  const line = { target, ahead: ahead.commits };
  if (current && previous && isSame) {
    const stackedOn = findChange(tx.state, previous.stackedOn);
    return addRound(context, tx, handoff, { ...line, change: current, base: previous.base, stackedOn });
  }
  if (base.tree === commit.tree) {
    throw new CollabError(`${short(commit.commit)} changes nothing against ${target}, so there is nothing to review`, {
      hint: "make the change in this worktree, then hand off again",
    });
  }
  // Work that follows an approval is a change of its own; an amend or a rebase of the approved work is not.
  const isNewWork =
    current && (base.stackedOn === current || (phaseOf(current) === "approved" && isFresh && !descends));
  const change = isNewWork ? undefined : current;
  return addRound(context, tx, handoff, { ...line, change, base: base.commit, stackedOn: base.stackedOn });
}

function asRecorded(context: Context, handoff: Handoff): Handoff {
  const { author, worktree, message } = handoff;
  const ruledOut = message.ruledOut.slice(0, 50).map((text) => clip(text, 2000));
  return {
    ...handoff,
    // What the person hands off from an agent's worktree is that agent's work, which it must not be asked to review.
    author: author === PERSON ? (findOwner(context, worktree) ?? PERSON) : author,
    message: { ...message, intent: clip(message.intent, MAX_INTENT_LENGTH), ruledOut },
  };
}

function needsNewRound(context: Context, change: Change, round: Round, handoff: Handoff, isFresh: boolean): boolean {
  if (!isFresh) return false;
  const { reviewers } = choosePanel(context.config, change.writers, handoff.message.to, change);
  return Boolean(round.ended || change.hold) || hasNewAnswer(change) || String(reviewers) !== String(change.reviewers);
}

/** The author's unapproved change that this commit builds on, from another branch or a detached HEAD. */
function findUnfinishedBelow(tx: Transaction, author: string, target: string, ahead: Ahead): Change | undefined {
  return tx.state.changes.findLast(
    (change) =>
      change.author === author &&
      change.clone === tx.clone &&
      change.target === target &&
      !change.once &&
      judgementOf(change) !== "approved" &&
      ahead.commits.some(({ commit }) => commit === lastRound(change)?.commit),
  );
}

/** A rebase rewrites a whole stack. A lower change whose patch is the same keeps its place and its approval. */
async function carryLowerChange(
  context: Context,
  tx: Transaction,
  upper: Change,
  handoff: Handoff,
  ahead: Ahead,
): Promise<void> {
  const lower = findChange(tx.state, lastRound(upper)?.stackedOn);
  const round = lower && lastRound(lower);
  if (!lower || !round || lower.branch !== upper.branch) return;
  for (const commit of ahead.commits.slice(1)) {
    const message = parseHandoffMessage(commit.message);
    if (!message || titleOf(message.intent) !== titleOf(round.intent)) continue;
    if (commit.commit !== round.commit)
      await recordHandoff(context, tx, { ...handoff, commit, message, change: lower });
    return;
  }
}
