import { readCommit } from "../../git/history.ts";
import { type Change, lastRound } from "../../model/change/change.ts";
import { phaseOf } from "../../model/change/phase.ts";
import type { Budget } from "../../model/events/parts.ts";
import { randomId } from "../../model/ids.ts";
import { findChange } from "../../model/state.ts";
import { clip, titleOf } from "../../model/text.ts";
import { plainHandoff } from "../../model/trailer.ts";
import { CollabError, usageError } from "../../system/errors.ts";
import type { Context } from "../context.ts";
import { requireTarget } from "../handoff/ahead.ts";
import { MAX_INTENT_LENGTH, recordHandoff } from "../handoff/record.ts";
import { changesIn, isDriven, worktreeOf } from "../handoff/whereabouts.ts";
import { firstRound } from "../review/request.ts";
import { readSpan } from "../review/span.ts";
import type { Survey } from "../survey.ts";
import type { Transaction } from "../transact.ts";
import { castRoles } from "./cast.ts";
import { liftPause } from "./lift.ts";
import { chooseBranch, chooseSeat, spareBranch } from "./seat.ts";

export interface RunOptions {
  /** The heartbeat of the process that will drive. */
  holder: string;
  task?: string;
  driver?: string;
  reviewers?: string[];
  maxRounds?: number;
  files?: string[];
  budget?: Budget;
}

/** Opens a change for a task or, with none, for the current branch. Nothing is recorded unless every agent can start. */
export async function startRun(context: Context, tx: Transaction, found: Survey, options: RunOptions): Promise<Change> {
  const { task, maxRounds, budget } = options;
  if (task) return startTask(context, tx, found, task, options);
  const open = findChangeOfBranch(found);
  if (!open) return startBranch(context, tx, found, options);
  return takeOver(context, tx, found, liftPause(context, tx, open, { maxRounds, budget }), options);
}

/** Makes this process the driver of an open change. */
export async function takeOver(
  context: Context,
  tx: Transaction,
  found: Survey,
  change: Change,
  options: RunOptions,
): Promise<Change> {
  const { drive } = change;
  if (change.clone !== tx.clone)
    throw new CollabError(`${change.id} belongs to another clone`, { hint: "run it there" });
  if (isDriven(context.repo, change)) {
    throw new CollabError(`a run is driving ${change.id} already`, {
      hint: `watch it with \`gitcollab show ${change.id} --follow\`, or end it with \`gitcollab stop\``,
    });
  }
  const { driver, panel } = castRoles(context, change, options);
  const round = lastRound(change);
  // With nothing to build yet, the change stays where its author has it.
  const staysPut = round && !change.unfinished && phaseOf(change) !== "changes-requested";
  const seat =
    staysPut && change.branch
      ? { branch: change.branch, start: round.commit }
      : await chooseSeat(context, found, change, driver);
  const maxRounds = options.maxRounds ?? (change.maxRounds || context.config.maxRounds);
  const { holder, budget = drive?.budget, files = drive?.files } = options;
  tx.add({ type: "run", change: change.id, driver, ...panel, holder, ...seat, maxRounds, budget, files });
  const worktree = worktreeOf(change, found.worktrees);
  if (!round?.ended || change.unfinished || !worktree?.head) return change;
  // Its handoff was withdrawn or overtaken, so the run begins with a review of what is there now.
  const commit = await readCommit(context.repo, worktree.head);
  const message = plainHandoff(round);
  return recordHandoff(context, tx, { worktree, author: driver, commit, message, how: "commit", change });
}

async function startTask(
  context: Context,
  tx: Transaction,
  found: Survey,
  task: string,
  options: RunOptions,
): Promise<Change> {
  const { driver, panel } = castRoles(context, undefined, options);
  const target = context.config.base;
  const start = await requireTarget(context.repo, target);
  const branch = await chooseBranch(context, found, driver, start);
  const opens = { title: titleOf(task), author: driver, target, task };
  const { change } = tx.add({ ...newRun(context, options), opens, driver, ...panel, branch, start });
  return findChange(tx.state, change) as Change;
}

/** The branch's commits are round 1. The fixes are made elsewhere, and the branch is their target. */
async function startBranch(context: Context, tx: Transaction, found: Survey, options: RunOptions): Promise<Change> {
  const { repo, config, caller } = context;
  const { driver, panel } = castRoles(context, undefined, options, [caller.name]);
  const { branch: target, head } = found.here ?? {};
  const span = head && (await readSpan(context, await requireTarget(repo, config.base), head));
  if (!span)
    throw usageError(
      `this branch has no commits to review against ${config.base}, so there is no task to infer`,
      'give one: `gitcollab run "<task>"`',
    );
  if (!target)
    throw usageError(
      "HEAD is detached, so fixes would have no branch to go to",
      "make one with `git switch -c <name>`",
    );
  const task = clip(`The work of the branch ${target}, with these commits:\n\n${span.intent}`, MAX_INTENT_LENGTH);
  const opens = { title: span.title, author: driver, target, task, since: span.base };
  // Not the driver's own branch, whose next change would then carry these commits to the base.
  const branch = spareBranch(driver);
  const { change } = tx.add({ ...newRun(context, options), opens, driver, ...panel, branch, start: head });
  tx.add({ ...firstRound(context, change, { ...span, intent: task }, panel), branch });
  return findChange(tx.state, change) as Change;
}

/** What the first event of every driven change has. */
export function newRun({ config }: Context, { holder, maxRounds = config.maxRounds, budget, files }: RunOptions) {
  return { type: "run", change: randomId("c"), holder, maxRounds, budget, files } as const;
}

/** The open change that was handed off from the caller's branch, or that an earlier `run` opened for it. */
function findChangeOfBranch(found: Survey): Change | undefined {
  const { here, state, clone } = found;
  if (!here) return undefined;
  const own = changesIn(found, here).findLast(
    (change) => phaseOf(change) !== "approved" || lastRound(change)?.commit === here.head,
  );
  const earlier = state.changes.find(
    (change) => change.clone === clone && change.drive && change.since && change.target === here.branch,
  );
  if (own || !earlier || earlier.rounds[0]?.commit === here.head) return own ?? earlier;
  throw new CollabError(`${earlier.id} is open for an earlier state of ${here.branch}`, {
    hint: `accept, resume or reject ${earlier.id}, then run again to review the newer commits`,
  });
}
