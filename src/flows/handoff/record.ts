import { basename } from "node:path";
import { patchIdOf, readDiff } from "../../git/diff.ts";
import { type Ahead, type Commit, readCommit } from "../../git/history.ts";
import type { Worktree } from "../../git/worktree-list.ts";
import { type Change, lastRound, type Round } from "../../model/change/change.ts";
import { openFindings } from "../../model/change/findings.ts";
import { choosePanel } from "../../model/change/panel.ts";
import { judgementOf, phaseOf } from "../../model/change/phase.ts";
import { hasNewAnswer, pauseAfterHandoff, unchangedStall } from "../../model/change/stalls.ts";
import { SYSTEM } from "../../model/config.ts";
import { changeIdFor, short } from "../../model/ids.ts";
import { findChange } from "../../model/state.ts";
import { clip, titleOf } from "../../model/text.ts";
import { type HandoffMessage, parseHandoffMessage } from "../../model/trailer.ts";
import { CollabError } from "../../system/errors.ts";
import type { Context } from "../context.ts";
import type { Transaction } from "../transact.ts";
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
export async function recordHandoff(context: Context, tx: Transaction, handoff: Handoff): Promise<Change> {
  const { repo } = context;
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
  if (current && previous && isSame) {
    const same = { commit: previous.base, tree: "", stackedOn: findChange(tx.state, previous.stackedOn) };
    return addRound(context, tx, handoff, { change: current, target, base: same });
  }
  if (base.tree === commit.tree) {
    throw new CollabError(`${short(commit.commit)} changes nothing against ${target}, so there is nothing to review`, {
      hint: "make the change in this worktree, then hand off again",
    });
  }
  // Work that follows an approval is a change of its own; an amend or a rebase of the approved work is not.
  const isNewWork =
    current && (base.stackedOn === current || (phaseOf(current) === "approved" && isFresh && !descends));
  return addRound(context, tx, handoff, { change: isNewWork ? undefined : current, target, base });
}

function needsNewRound(context: Context, change: Change, round: Round, handoff: Handoff, isFresh: boolean): boolean {
  if (!isFresh) return false;
  const { reviewers } = choosePanel(context.config, change.writers, handoff.message.to, change);
  return Boolean(round.ended || change.hold) || hasNewAnswer(change) || String(reviewers) !== String(change.reviewers);
}

async function addRound(
  context: Context,
  tx: Transaction,
  { worktree, author, commit, message }: Handoff,
  { change, target, base }: { change: Change | undefined; target: string; base: Base },
): Promise<Change> {
  const { config } = context;
  const id = change?.id ?? changeIdFor(commit.commit, tx.clone);
  const previous = change && lastRound(change);
  const absorbed = change ? findAbsorbed(tx, change, base) : [];
  const writers = [author, ...[change ?? [], absorbed].flat().flatMap((each) => each.writers)];
  const carries = change && absorbed.length === 0 && (await hasSamePatch(context, change, base.commit, commit.commit));
  const inherits = absorbed.flatMap(openFindings).filter(({ by }) => by !== SYSTEM);
  tx.add({
    type: "handoff",
    by: author,
    change: id,
    opens: change ? undefined : { title: titleOf(message.intent), author, target },
    round: (previous?.number ?? 0) + 1,
    commit: commit.commit,
    tree: commit.tree,
    base: base.commit,
    stackedOn: base.stackedOn?.id,
    branch: worktree.branch,
    worktree: basename(worktree.path),
    intent: clip(message.intent, MAX_INTENT_LENGTH),
    ruledOut: message.ruledOut,
    ...choosePanel(config, writers, message.to, change),
    hasChecks: Object.keys(config.checks).length > 0,
    maxRounds: config.maxRounds,
    carries: carries ? previous?.commit : undefined,
    inherits:
      inherits.length > 0
        ? inherits.map(({ id, by, severity, file, line, title, detail }) => ({
            id,
            by,
            severity,
            file,
            line,
            title,
            detail,
          }))
        : undefined,
    prove:
      message.prove || Boolean(change?.reopens) || change?.findings.some((finding) => finding.isReport) || undefined,
  });
  for (const lower of absorbed) tx.add({ type: "closed", by: SYSTEM, change: lower.id, reason: "absorbed", into: id });
  const recorded = findChange(tx.state, id) as Change;
  const pause = !recorded.hold && pauseAfterHandoff(recorded);
  if (pause) tx.add(pause);
  return recorded;
}

/** Whether the last round's verdicts hold for this commit too. An author who has answered them wants new ones. */
async function hasSamePatch({ repo }: Context, change: Change, base: string, commit: string): Promise<boolean> {
  const previous = lastRound(change);
  if (!previous?.verdicts.some(({ by }) => by !== SYSTEM) || previous.ended || hasNewAnswer(change)) return false;
  const patchOf = async (from: string, to: string) => patchIdOf(await readDiff(repo, from, to));
  const [before, now] = await Promise.all([patchOf(previous.base, previous.commit), patchOf(base, commit)]);
  return before !== undefined && before === now;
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

/** The changes lower on the same branch that the new round no longer stands on, and so covers itself. */
function findAbsorbed(tx: Transaction, change: Change, base: Base): Change[] {
  const lower = findChange(tx.state, lastRound(change)?.stackedOn);
  if (!lower || lower === base.stackedOn || lower.branch !== change.branch) return [];
  return [lower, ...findAbsorbed(tx, lower, base)];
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
