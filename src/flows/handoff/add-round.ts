import { basename } from "node:path";
import { patchIdOf, readDiff } from "../../git/diff.ts";
import type { Commit } from "../../git/history.ts";
import { type Change, type Finding, isAmong, lastRound } from "../../model/change/change.ts";
import { openFindings } from "../../model/change/findings.ts";
import { choosePanel } from "../../model/change/panel.ts";
import { judgementOf } from "../../model/change/phase.ts";
import { hasNewAnswer, pauseAfterHandoff } from "../../model/change/stalls.ts";
import { SYSTEM } from "../../model/config.ts";
import { changeIdFor } from "../../model/ids.ts";
import { findChange } from "../../model/state.ts";
import { titleOf } from "../../model/text.ts";
import type { Context } from "../context.ts";
import type { Transaction } from "../transact.ts";
import type { Handoff } from "./record.ts";

interface Placement {
  /** Nothing for the first round of a new change. */
  change: Change | undefined;
  target: string;
  base: string;
  stackedOn: Change | undefined;
  /** The commits that the target lacks, newest first. */
  ahead: Commit[];
}

export async function addRound(
  context: Context,
  tx: Transaction,
  { worktree, author, commit, message }: Handoff,
  placement: Placement,
): Promise<Change> {
  const { config } = context;
  const { change, target, base, stackedOn } = placement;
  const id = change?.id ?? changeIdFor(commit.commit, tx.clone);
  const previous = change && lastRound(change);
  const absorbed = change ? findAbsorbed(tx, change, stackedOn) : [];
  // The review covers their work too, so their writers cannot judge it, and their findings must be answered.
  const included = [...new Set([...absorbed, ...findContained(tx, placement)])];
  const writers = [author, ...(change?.writers ?? []), ...included.flatMap((each) => each.writers)];
  const inherits = included
    .flatMap(openFindings)
    .filter(({ id, by }) => by !== SYSTEM && !change?.findings.some((known) => known.id === id));
  const carries = change && absorbed.length === 0 && (await hasSamePatch(context, change, base, commit));
  const mendsReport = Boolean(change?.reopens) || change?.findings.some(({ isReport }) => isReport);
  tx.add({
    type: "handoff",
    by: author,
    change: id,
    opens: change ? undefined : { title: titleOf(message.intent), author, target },
    round: (previous?.number ?? 0) + 1,
    commit: commit.commit,
    tree: commit.tree,
    base,
    stackedOn: stackedOn?.id,
    branch: worktree.branch,
    worktree: basename(worktree.path),
    intent: message.intent,
    ruledOut: message.ruledOut,
    ...choosePanel(config, writers, message.to, change),
    hasChecks: Object.keys(config.checks).length > 0,
    maxRounds: config.maxRounds,
    carries: carries ? previous?.commit : undefined,
    inherits: inherits.length > 0 ? inherits.map(asRaised) : undefined,
    prove: message.prove || mendsReport || undefined,
  });
  for (const lower of absorbed) tx.add({ type: "closed", by: SYSTEM, change: lower.id, reason: "absorbed", into: id });
  const recorded = findChange(tx.state, id) as Change;
  const pause = !recorded.hold && pauseAfterHandoff(recorded);
  if (pause) tx.add(pause);
  return recorded;
}

/** Whether the last round's verdicts hold for this commit too. An author who has answered them wants new ones. */
async function hasSamePatch(
  { repo }: Context,
  change: Change,
  base: string,
  { commit, tree }: Commit,
): Promise<boolean> {
  const previous = lastRound(change);
  if (!previous?.verdicts.some(({ by }) => by !== SYSTEM) || previous.ended || hasNewAnswer(change)) return false;
  // On one base, other files with the same patch mean that the edit has moved to a place that looks alike.
  if (previous.base === base) return previous.tree === tree;
  const patchOf = async (from: string, to: string) => patchIdOf(await readDiff(repo, from, to));
  const [before, now] = await Promise.all([patchOf(previous.base, previous.commit), patchOf(base, commit)]);
  return before !== undefined && before === now;
}

/** The changes lower on the same branch that the new round no longer stands on, and so covers itself. */
function findAbsorbed(tx: Transaction, change: Change, stackedOn: Change | undefined): Change[] {
  const lower = findChange(tx.state, lastRound(change)?.stackedOn);
  if (!lower || lower === stackedOn || lower.branch !== change.branch) return [];
  return [lower, ...findAbsorbed(tx, lower, stackedOn)];
}

/** Other unapproved changes with a handoff above the base, as after a merge of another agent's branch. */
function findContained(tx: Transaction, { change, base, ahead }: Placement): Change[] {
  const commits = ahead.map(({ commit }) => commit);
  const above = commits.includes(base) ? commits.slice(0, commits.indexOf(base)) : commits;
  return tx.state.changes
    .filter((other) => other !== change && !other.once && judgementOf(other) !== "approved")
    .filter((other) => isAmong(other, above));
}

function asRaised({ id, by, severity, file, line, title, detail }: Finding) {
  return { id, by, severity, file, line, title, detail };
}
