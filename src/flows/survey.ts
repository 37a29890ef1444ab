import { basename } from "node:path";
import { isRebasing } from "../git/reflog.ts";
import { listWorktrees, type Worktree } from "../git/worktree-list.ts";
import { type Change, lastRound } from "../model/change/change.ts";
import { judgementOf, phaseOf } from "../model/change/phase.ts";
import { PERSON, SYSTEM } from "../model/config.ts";
import type { Event } from "../model/events/event.ts";
import type { State } from "../model/state.ts";
import { isHolderAlive } from "../store/liveness.ts";
import { CollabError } from "../system/errors.ts";
import { clearMarker, clearSlip, readMarker, type Slip, writeMarker } from "../workspace/marker.ts";
import { isPoolPath } from "../workspace/pool-paths.ts";
import { addFailure } from "./attempt.ts";
import type { Context } from "./context.ts";
import { discoverHandoff } from "./handoff/discover.ts";
import { findLeftBehind, readAllSlips } from "./handoff/left-behind.ts";
import { recordHandoff } from "./handoff/record.ts";
import { findReadOnly, isBelowAnother, tipOf } from "./handoff/whereabouts.ts";
import { noticeLandings } from "./land/notice.ts";
import { noticeShared } from "./share/notice.ts";
import type { Transaction } from "./transact.ts";

export interface Survey {
  state: State;
  clone: string;
  /** What the survey found that the journal lacked. */
  events: Event[];
  startedAt: Date;
  worktrees: Worktree[];
  /** The caller's own. */
  here: Worktree | undefined;
  /** Commits that were meant as handoffs and cannot be. */
  problems: { worktree: Worktree; error: CollabError }[];
  slips: Slip[];
}

/** Brings the state up to date with git and with what is still alive. Pending work follows from that, not from hooks. */
export async function survey(context: Context, tx: Transaction): Promise<Survey> {
  const startedAt = new Date();
  const slips = readAllSlips(context.repo);
  const [all] = await Promise.all([listWorktrees(context.repo), noticeLandings(context, tx)]);
  const worktrees = all.filter(({ path, branch }) => branch || !isPoolPath(context, path));
  const problems: Survey["problems"] = [];
  const noting = (worktree: Worktree) => (error: unknown) => {
    if (!(error instanceof CollabError)) throw error;
    problems.push({ worktree, error });
    return undefined;
  };
  const left = await findLeftBehind(context.repo, slips, worktrees);
  const sightings = [...left, ...worktrees.map((worktree) => ({ worktree }))];
  const found = await Promise.all(
    sightings.map((each) => discoverHandoff(context, tx, each).catch(noting(each.worktree))),
  );
  const handoffs = new Map(found.flatMap((handoff) => (handoff ? [[handoff.commit.commit, handoff] as const] : [])));
  for (const handoff of handoffs.values()) await recordHandoff(context, tx, handoff).catch(noting(handoff.worktree));
  for (const change of [...tx.state.changes]) {
    if (change.clone === tx.clone) await noticeSuperseded(context, tx, change, worktrees);
    noticeDeaths(context, tx, change);
  }
  await noticeShared(context, tx, worktrees);
  const here = worktrees.find(({ gitDir }) => gitDir === context.repo.ownGitDir);
  return { state: tx.state, clone: tx.clone, events: tx.events, startedAt, worktrees, here, problems, slips };
}

/** Leaves the hooks' marker in the worktrees that are read-only, and in no others. Call it once a survey is stored. */
export function settleMarkers(found: Survey): void {
  found.slips.forEach(clearSlip);
  for (const worktree of found.worktrees) {
    const change = findReadOnly(found, worktree);
    const isUnsettled = isRebasing(worktree.gitDir) || found.problems.some((problem) => problem.worktree === worktree);
    if (!change && !isUnsettled) clearMarker(worktree.gitDir, found.startedAt);
    if (change && !readMarker(worktree.gitDir))
      writeMarker(worktree.gitDir, change.author === PERSON ? undefined : change.author);
  }
}

async function noticeSuperseded(
  { repo }: Context,
  tx: Transaction,
  change: Change,
  worktrees: Worktree[],
): Promise<void> {
  const round = lastRound(change);
  if (!round || change.unfinished || judgementOf(change) !== "in-review") return;
  if (isBelowAnother(tx.state, change)) return;
  if (worktrees.some(({ path, gitDir }) => basename(path) === round.worktree && isRebasing(gitDir))) return;
  const tip = await tipOf(repo, change, worktrees);
  if (tip && tip !== round.commit)
    tx.add({ type: "superseded", by: SYSTEM, change: change.id, round: round.number, commit: tip });
}

function noticeDeaths(context: Context, tx: Transaction, change: Change): void {
  for (const attempt of [...change.attempts]) {
    // Its own clone may hold its verdict already, and not have synced it yet.
    if (attempt.clone !== tx.clone && !attempt.standsIn) continue;
    const isGone = attempt.clone === tx.clone && !isHolderAlive(context.repo, attempt.holder);
    if (!isGone && Date.parse(attempt.expires) > context.now().getTime()) continue;
    addFailure(tx, attempt, {
      cause: "died",
      error: isGone ? "the process that ran the attempt died" : "the attempt expired",
    });
  }
  const { drive } = change;
  if (
    drive &&
    change.clone === tx.clone &&
    phaseOf(change) === "building" &&
    !isHolderAlive(context.repo, drive.holder)
  ) {
    tx.add({ type: "paused", by: SYSTEM, change: change.id, reason: "stopped", text: "the run was interrupted" });
  }
}
