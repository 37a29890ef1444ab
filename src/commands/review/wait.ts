import type { Context } from "../../flows/context.ts";
import { dispatch, look } from "../../flows/dispatch.ts";
import { findStaleTip } from "../../flows/land/coverage.ts";
import { tellingCaller } from "../../flows/live/told.ts";
import { findOpenChange, loadChange, nearest } from "../../flows/pick.ts";
import type { Survey } from "../../flows/survey.ts";
import { mendNotes } from "../../flows/transact.ts";
import { awaitChange, letHookGoFirst, warnIfConfined } from "../../flows/wait.ts";
import { isAncestor } from "../../git/history.ts";
import { readBranch } from "../../git/refs.ts";
import { type Change, lastRound } from "../../model/change/change.ts";
import { exitFor, phaseOf } from "../../model/change/phase.ts";
import { PERSON } from "../../model/config.ts";
import { short } from "../../model/ids.ts";
import { CollabError } from "../../system/errors.ts";
import { resultText } from "../../views/result.ts";
import { changeData } from "../../views/standing.ts";
import { lines, yellow } from "../../views/style.ts";
import type { Outcome } from "../definition.ts";
import { DEFAULT_WAIT_MS } from "../fields.ts";

export async function wait(context: Context, { id, timeout }: { id?: string; timeout?: number }): Promise<Outcome> {
  await letHookGoFirst(context);
  const found = await dispatch(context);
  const change = id
    ? (findOpenChange(found.state, id) ?? (await loadChange(context, found.state, id)))
    : await obviousChange(context, found);
  return waitFor(context, change, timeout);
}

export async function waitFor(context: Context, known: Change, timeoutMs = DEFAULT_WAIT_MS): Promise<Outcome> {
  const reader = context.caller.name;
  warnIfConfined(context, known);
  if (exitFor(known) === 5 && [...known.reviewers, ...known.finalReviewers].every((name) => name === PERSON))
    context.progress("no agent reviews this, so it waits for the person's `gitcollab verdict`");
  const change = await tellingCaller(context, known.id, () => awaitChange(context, known.id, { timeoutMs }));
  // The worker writes the note before it rings. A verdict that was there already may be a moment ahead of its note.
  if (exitFor(change) !== 5) await mendNotes(context);
  const uncovered = await findUncovered(context, change);
  const warning =
    uncovered &&
    `This verdict does not cover ${short(uncovered)}, where the branch is now. That is not handed off yet.`;
  return {
    data: { ...changeData(change, reader), uncovered },
    text: lines(resultText(change, reader), warning && yellow(warning)),
    exit: exitFor(change),
  };
}

/** Where the author's branch is, if it has left the commit that was judged. No hook sees a merge or a reset. */
async function findUncovered(context: Context, change: Change): Promise<string | undefined> {
  const { repo } = context;
  if (!["approved", "changes-requested"].includes(phaseOf(change))) return undefined;
  if (change.branch && (await readBranch(repo, change.branch)) === lastRound(change)?.commit) return undefined;
  return findStaleTip(repo, await look(context), change);
}

/** The caller's newest open change, or else the one that closed last, unless work has been committed since. */
async function obviousChange(context: Context, found: Survey): Promise<Change> {
  const { caller, repo } = context;
  const { state, here, clone } = found;
  const problem = found.problems.find(({ worktree }) => worktree === here);
  if (problem) throw problem.error;
  const open = nearest(context, found, state.changes);
  const latest =
    open.findLast((change) => exitFor(change) === 5) ??
    open.toSorted((a, b) => a.updatedAt.localeCompare(b.updatedAt)).at(-1);
  if (latest) return latest;
  const last = state.settled.findLast(
    (each) => each.clone === clone && (caller.kind === "person" || each.author === caller.name),
  );
  const targetTip = last && (await readBranch(repo, last.target));
  const hasNewWork =
    here?.head && targetTip && !last.commits.includes(here.head) && !(await isAncestor(repo, here.head, targetTip));
  if (last && !hasNewWork) return loadChange(context, state, last.id);
  throw new CollabError("nothing is handed off, so there is no verdict to wait for", {
    hint: 'hand off with `gitcollab handoff -m "<what and why>"`',
  });
}
