import { sliceStatement } from "../../agents/prompts/plan.ts";
import { driftOf } from "../../model/adrift.ts";
import { type Change, lastRound } from "../../model/change/change.ts";
import { phaseOf } from "../../model/change/phase.ts";
import { findAgent } from "../../model/config.ts";
import type { PlanDraft } from "../../model/events/plan.ts";
import { type Plan, rolesFor } from "../../model/plan.ts";
import { nextSlice, openSlices, topSlice } from "../../model/slices.ts";
import { findChange } from "../../model/state.ts";
import { titleOf } from "../../model/text.ts";
import { loadState } from "../../store/snapshot.ts";
import { CollabError } from "../../system/errors.ts";
import { bold, lines } from "../../views/style.ts";
import type { Context } from "../context.ts";
import { dispatch } from "../dispatch.ts";
import { castRoles } from "../drive/cast.ts";
import { drive } from "../drive/drive.ts";
import { chooseBranch, chooseBranchFor } from "../drive/seat.ts";
import { inSeries } from "../drive/series.ts";
import { newRun, takeOver } from "../drive/start.ts";
import { requireTarget } from "../handoff/ahead.ts";
import { reject } from "../land/reject.ts";
import { restack } from "../share/restack.ts";
import type { Survey } from "../survey.ts";
import type { Transaction } from "../transact.ts";
import { requirePlan } from "./debate.ts";

/** Builds an approved plan slice by slice, each on the last approved commit. Gives the change at which it ended. */
export function buildPlan(context: Context, id: string): Promise<Change | undefined> {
  return inSeries(context, id, (stoppable) => buildSlices(stoppable, id));
}

async function buildSlices(context: Context, id: string): Promise<Change | undefined> {
  for (;;) {
    await mendStack(context, id);
    const state = await loadState(context.repo);
    const plan = requirePlan(state, id);
    const number = nextSlice(state, plan);
    if (!number) return topSlice(state, plan);
    const slices = plan.draft?.slices ?? [];
    context.progress(bold(`slice ${number} of ${slices.length}: ${slices[number - 1]?.title}`));
    const change = await drive(context, (tx, found, holder) =>
      beginSlice(context, tx, found, requirePlan(tx.state, id), number, holder),
    );
    const phase = phaseOf(change);
    const isLast = phase === "landed" && number === slices.length;
    if (context.signal.aborted || isLast || (phase !== "approved" && phase !== "landed")) return change;
  }
}

/** From the top down, so that each branch is let go of by the slice at its tip. Gives the rescue refs. */
export async function rejectSlices(context: Context, slices: Change[], reason: string | undefined): Promise<string[]> {
  const rescues = [];
  for (const slice of slices.toReversed())
    rescues.push((await reject(context, await dispatch(context), slice, reason)).rescue ?? []);
  return rescues.flat();
}

/** Slices follow a lower one that was revised. Those that cannot, or whose lower one was rejected, are built again. */
async function mendStack(context: Context, id: string): Promise<void> {
  const state = await loadState(context.repo);
  const slices = openSlices(state, requirePlan(state, id));
  if (!slices.some((slice) => driftOf(state, slice))) return;
  for (const [index, { id: sliceId }] of slices.entries()) {
    const found = await dispatch(context);
    const slice = findChange(found.state, sliceId);
    const isOrphan = slice && driftOf(found.state, slice)?.is === "rejected";
    const obstacle = isOrphan
      ? "the slice below it was rejected"
      : slice && (await restack(context, found, slice)).obstacle;
    if (!obstacle) continue;
    if (context.caller.kind !== "person")
      throw new CollabError(`${sliceId} must be built again: ${obstacle}`, {
        hint: `ask the person to run \`gitcollab resume ${id}\``,
      });
    const rescues = await rejectSlices(context, slices.slice(index), undefined);
    const kept = rescues.map((ref) => `Earlier commits are kept at ${ref}`);
    return context.progress(lines(`${sliceId} and the slices after it are built again: ${obstacle}`, ...kept));
  }
}

/** The plan's roles. An agent that has left the config is replaced as in any other run. */
function castSlice(context: Context, plan: Plan, number: number): ReturnType<typeof castRoles> {
  const roles = rolesFor(plan, number);
  const [driver, reviewer] = [roles.driver, roles.reviewer].map((name) => findAgent(context.config, name)?.name);
  return castRoles(context, undefined, { driver, reviewers: reviewer ? [reviewer] : [] });
}

async function beginSlice(
  context: Context,
  tx: Transaction,
  found: Survey,
  plan: Plan,
  number: number,
  holder: string,
): Promise<Change> {
  if (plan.hold)
    throw new CollabError(`${plan.id} was ${plan.hold.text}`, { hint: `\`gitcollab resume ${plan.id}\` goes on` });
  const begun = findChange(tx.state, plan.built[number - 1]?.change);
  if (begun) return takeOver(context, tx, found, begun, { holder });
  const draft = plan.draft as PlanDraft;
  const { driver, panel } = castSlice(context, plan, number);
  const lower = findChange(tx.state, plan.built[number - 2]?.change);
  const commit = lower && lastRound(lower)?.commit;
  const start = commit ?? (await requireTarget(context.repo, plan.target));
  // A driver that built the slice below goes on in the same worktree, which is set up already.
  const branch = await (lower?.drive?.driver === driver
    ? chooseBranchFor(context, found, driver, lower, start)
    : chooseBranch(context, found, driver, start));
  const opens = {
    title: titleOf(draft.slices[number - 1]?.title ?? plan.title),
    author: driver,
    target: plan.target,
    task: sliceStatement(plan, draft, number),
    forPlan: { id: plan.id, slice: number },
    footing: commit ? { commit, change: lower.id } : undefined,
  };
  const { change } = tx.add({ ...newRun(context, { holder }), opens, driver, ...panel, branch, start });
  return findChange(tx.state, change) as Change;
}
