import { type Commit, isAncestor, readCommit } from "../../git/history.ts";
import { commitTree, mergeTrees } from "../../git/merge.ts";
import { localPath } from "../../git/repo.ts";
import { type Change, lastRound, type Round } from "../../model/change/change.ts";
import type { NewFinding } from "../../model/change/judge.ts";
import { phaseOf } from "../../model/change/phase.ts";
import { SYSTEM } from "../../model/config.ts";
import { randomId, short } from "../../model/ids.ts";
import { findChange } from "../../model/state.ts";
import { CollabError, Exit } from "../../system/errors.ts";
import { withLock } from "../../system/lock.ts";
import { brokenChecks, checkAgainst } from "../check.ts";
import type { Context } from "../context.ts";
import { dispatch } from "../dispatch.ts";
import { requireTarget } from "../handoff/ahead.ts";
import { watchCommands } from "../set-up/watch-commands.ts";
import type { Survey } from "../survey.ts";
import { transact } from "../transact.ts";
import { type Coverage, findCoverage, findStaleTip } from "./coverage.ts";
import { moveTarget } from "./move-target.ts";
import { noticeLandings } from "./notice.ts";
import { releaseBranch } from "./release-branch.ts";

export interface AcceptOptions {
  squash?: boolean;
  override?: string;
  /** Lands the approved commit even though the author's branch has moved on. */
  onlyApproved?: boolean;
}

export interface Landing {
  changes: Change[];
  as: string;
  notes: string[];
}

/** What accepting the change would land. Throws unless all of that is approved or overridden. */
export async function planLanding(
  context: Context,
  found: Survey,
  change: Change,
  options: AcceptOptions,
): Promise<Coverage & { from: string }> {
  const { repo } = context;
  const round = lastRound(change);
  if (!round) throw new CollabError(`${change.id} has no handoff to land`, { hint: "see `gitcollab status`" });
  const from = await requireTarget(repo, change.target);
  const coverage = await findCoverage(repo, found, change, from);
  if (coverage.gaps.length > 0 && !options.override) {
    throw new CollabError(coverage.gaps.join("\n"), {
      hint: `to land it all the same: \`gitcollab accept ${change.id} --override "<reason>"\``,
    });
  }
  const tip = await findStaleTip(repo, found, change);
  if (tip && !options.onlyApproved && !options.override) {
    throw new CollabError(
      `the approval is stale: it is for ${short(round.commit)}, and ${change.branch ?? "the worktree"} is now at ${short(tip)}`,
      {
        hint: `have ${change.author} hand off again, or land ${short(round.commit)} alone with \`gitcollab accept ${change.id} --only-approved\``,
      },
    );
  }
  return { ...coverage, from };
}

/** Lands the handoff that the person was shown: merges with no checkout, checks the result, and only then moves the target. */
export function land(context: Context, shown: Change, options: AcceptOptions): Promise<Landing> {
  const { repo, signal } = context;
  const { commit } = lastRound(shown) as Round;
  const landOnce = async (): Promise<Landing> => {
    const found = await dispatch(context);
    const change = findChange(found.state, shown.id);
    if (!change || lastRound(change)?.commit !== commit) throw movedOn(shown);
    const plan = await planLanding(context, found, change, options);
    const { from, chain } = plan;
    const result = await merge(context, plan, options);
    await requireChecksPass(context, change, result, from, options);
    await transact(context, (tx) => {
      for (const planned of chain.toReversed()) {
        const now = findChange(tx.state, planned.id);
        const handoff = lastRound(planned)?.commit ?? "";
        if (!now || lastRound(now)?.commit !== handoff || phaseOf(now) !== phaseOf(planned)) throw movedOn(planned);
        tx.add({
          type: "accepted",
          change: planned.id,
          commit: handoff,
          from,
          as: result.commit,
          squash: options.squash || undefined,
          override: options.override,
        });
      }
    });
    await moveTarget(repo, change.target, from, result.commit);
    // Any later command would record this too, so a crash here loses nothing.
    await transact(context, (tx) => noticeLandings(context, tx));
    const notes = [];
    for (const landed of chain)
      notes.push(await releaseBranch(context, landed, { from: lastRound(landed)?.commit ?? "", to: result.commit }));
    if (options.override && (await findStaleTip(repo, found, change)))
      notes.push(`later commits on ${change.branch ?? "its worktree"} did not land`);
    return { changes: chain, as: result.commit, notes: notes.flatMap((note) => note ?? []) };
  };
  return withLock(localPath(repo, "locks", "land"), landOnce, { signal });
}

async function merge(
  context: Context,
  { chain, from, squashedBase }: Coverage & { from: string },
  { squash }: AcceptOptions,
): Promise<Pick<Commit, "commit" | "tree">> {
  const { repo } = context;
  const change = chain[0] as Change;
  const round = lastRound(change) as Round;
  if (await isAncestor(repo, round.commit, from)) return readCommit(repo, from);
  if (!squash && (await isAncestor(repo, from, round.commit))) return round;
  const merged = await mergeTrees(repo, from, round.commit, squashedBase);
  if ("conflicts" in merged) {
    const detail = `Rebase on ${change.target}, resolve the conflicts in ${merged.conflicts.slice(0, 20).join(", ")}, and hand off again.`;
    return sendBack(context, change, [
      { severity: "high", file: merged.conflicts[0], title: `Conflicts with ${change.target}`, detail },
    ]);
  }
  const story = chain
    .toReversed()
    .map((each) => each.task ?? each.rounds[0]?.intent ?? each.title)
    .join("\n\n");
  const text = squash
    ? story.startsWith(`${change.title}\n`) || story === change.title
      ? story
      : `${change.title}\n\n${story}`
    : `Merge ${change.id}: ${change.title}`;
  const message = `${text}\n\n${chain.map(({ id }) => `Collab-Change: ${id}\n`).join("")}`;
  return {
    tree: merged.tree,
    commit: await commitTree(repo, merged.tree, squash ? [from] : [from, round.commit], message),
  };
}

async function requireChecksPass(
  context: Context,
  change: Change,
  result: Pick<Commit, "commit" | "tree">,
  from: string,
  { override }: AcceptOptions,
): Promise<void> {
  const watch = watchCommands(context, `the merge with ${change.target}`);
  const results = await checkAgainst(context, watch, result, () => readCommit(context.repo, from)).catch((error) => {
    if (!override || !(error instanceof CollabError) || context.signal.aborted) throw error;
    context.progress(`warning: the checks could not run: ${error.message}`);
    return [];
  });
  const failed = results.filter(({ exitCode }) => exitCode !== 0).map(({ name }) => name);
  if (failed.length === 0) return;
  if (override)
    return context.progress(`warning: landing by override although these checks fail: ${failed.join(", ")}`);
  const broken = brokenChecks(results).map((finding) => ({
    ...finding,
    title: `${finding.title} once merged with ${change.target}`,
  }));
  if (broken.length > 0) await sendBack(context, change, broken);
  throw new CollabError(`these checks fail, with the change and on ${change.target} without it: ${failed.join(", ")}`, {
    hint: `mend ${change.target} first, or land it with \`gitcollab accept ${change.id} --override "<reason>"\``,
    exit: Exit.needsPerson,
  });
}

async function sendBack(context: Context, change: Change, findings: NewFinding[]): Promise<never> {
  await transact(context, (tx) => {
    for (const finding of findings) {
      const id =
        change.findings.find(({ by, title }) => by === SYSTEM && title === finding.title)?.id ?? randomId("f", 6);
      tx.add({ type: "reopened", by: SYSTEM, change: change.id, finding: { ...finding, id } });
    }
  });
  throw new CollabError(
    `${change.id} did not land, and goes back to ${change.author}:\n${findings.map(({ title, detail }) => `${title}. ${detail}`).join("\n")}`,
    {
      hint: `${change.author} gets this as a finding; \`gitcollab resume ${change.id}\` has it mended unattended`,
      exit: Exit.changesRequested,
    },
  );
}

function movedOn(change: Change): CollabError {
  return new CollabError(`${change.id} has moved on since it was shown, so nothing landed`, {
    hint: "look again with `gitcollab show`",
  });
}
