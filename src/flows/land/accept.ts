import { pathsBetween } from "../../git/changed-paths.ts";
import { localPath } from "../../git/repo.ts";
import { type Change, lastRound } from "../../model/change/change.ts";
import type { NewFinding } from "../../model/change/judge.ts";
import { phaseOf } from "../../model/change/phase.ts";
import { SYSTEM } from "../../model/config.ts";
import { randomId, short } from "../../model/ids.ts";
import { findChange } from "../../model/state.ts";
import { CollabError, Exit } from "../../system/errors.ts";
import { withLock } from "../../system/lock.ts";
import type { Context } from "../context.ts";
import { dispatch } from "../dispatch.ts";
import { requireTarget } from "../handoff/ahead.ts";
import type { Survey } from "../survey.ts";
import { type Transaction, transact } from "../transact.ts";
import { type Coverage, findCoverage, findStaleTip } from "./coverage.ts";
import { findHistoryLeak } from "./history-leak.ts";
import { mendInterruptedMoves } from "./mend.ts";
import { mergeForLanding } from "./merge.ts";
import { moveTarget } from "./move-target.ts";
import { noticeLandings } from "./notice.ts";
import { releaseBranch } from "./release-branch.ts";
import { conflictFinding, vetMerge } from "./vet.ts";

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
  return withLock(localPath(repo, "locks", "land"), () => landNow(context, shown, options), { signal });
}

async function landNow(context: Context, shown: Change, options: AcceptOptions): Promise<Landing> {
  const { repo, signal } = context;
  const { squash = false, override } = options;
  const found = await dispatch(context);
  await mendInterruptedMoves(context, found.worktrees);
  const change = requireUnmoved(found, shown);
  const plan = await planLanding(context, found, change, options);
  const { from, chain } = plan;
  const merge = await mergeForLanding(repo, plan, squash);
  if ("conflicts" in merge) return sendBack(context, change, [conflictFinding(change, merge.conflicts)]);
  if (!squash && !override) await refuseHistoryLeak(context, change, from);
  const broken = await vetMerge(context, change, merge, { from, override });
  signal.throwIfAborted();
  if (broken.length > 0) return sendBack(context, change, broken);

  const as = merge.commit;
  await transact(context, (tx) => {
    for (const planned of chain.toReversed()) {
      requireUnmoved(tx, planned);
      const commit = lastRound(planned)?.commit ?? "";
      tx.add({ type: "accepted", change: planned.id, commit, from, as, squash: squash || undefined, override });
    }
  });
  await moveTarget(repo, change.target, from, as);
  // Any later command would record this too, so a crash here loses nothing.
  await transact(context, (tx) => noticeLandings(context, tx));
  const later = await findStaleTip(repo, found, change);
  const notes = [
    later && `later commits on ${change.branch ?? "its worktree"} did not land`,
    await releaseBranch(context, change, { from: lastRound(change)?.commit ?? "", to: as }),
  ];
  for (const lower of chain.slice(1))
    notes.push(await releaseBranch(context, lower, { from: lastRound(lower)?.commit ?? "", to: as }));
  return { changes: chain, as, notes: notes.flatMap((note) => note || []) };
}

async function refuseHistoryLeak({ repo }: Context, change: Change, from: string): Promise<void> {
  const tip = lastRound(change)?.commit ?? from;
  // A file that is still there would be in a squash too. Moving the target guards the person's copy.
  const leak = await findHistoryLeak(repo, from, tip, await pathsBetween(repo, from, tip));
  if (!leak) return;
  throw new CollabError(`${change.id} did not land: ${leak}`, {
    hint: `\`gitcollab accept ${change.id} --squash\` lands the approved files without that history`,
  });
}

async function sendBack(context: Context, change: Change, findings: NewFinding[]): Promise<never> {
  await transact(context, (tx) => {
    requireUnmoved(tx, change);
    for (const finding of findings) {
      const known = change.findings.find(({ by, title }) => by === SYSTEM && title === finding.title);
      const id = known?.id ?? randomId("f", 6);
      tx.add({ type: "reopened", by: SYSTEM, change: change.id, finding: { ...finding, id } });
    }
  });
  const reasons = findings.map(({ title, detail }) => `${title}. ${detail}`).join("\n");
  throw new CollabError(`${change.id} did not land, and goes back to ${change.author}:\n${reasons}`, {
    hint: `${change.author} gets this as a finding; \`gitcollab resume ${change.id}\` has it mended unattended`,
    exit: Exit.changesRequested,
  });
}

/** The change as it is now, provided that its handoff and its standing are still those that were seen. */
function requireUnmoved({ state }: Pick<Transaction, "state">, seen: Change): Change {
  const now = findChange(state, seen.id);
  if (now && lastRound(now)?.commit === lastRound(seen)?.commit && phaseOf(now) === phaseOf(seen)) return now;
  throw new CollabError(`${seen.id} has moved on since it was shown, so nothing landed`, {
    hint: "look again with `gitcollab show`",
  });
}
