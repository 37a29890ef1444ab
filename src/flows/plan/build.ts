import { sliceStatement } from "../../agents/prompts/plan.ts";
import { type Change, lastRound } from "../../model/change/change.ts";
import { phaseOf } from "../../model/change/phase.ts";
import type { PlanDraft } from "../../model/events/plan.ts";
import { randomId } from "../../model/ids.ts";
import { type Plan, rolesFor } from "../../model/plan.ts";
import { findChange, type State } from "../../model/state.ts";
import { titleOf } from "../../model/text.ts";
import { loadState } from "../../store/snapshot.ts";
import { bold } from "../../views/style.ts";
import type { Context } from "../context.ts";
import { drive } from "../drive/drive.ts";
import { chooseBranch, chooseBranchFor } from "../drive/seat.ts";
import { castRoles, takeOver } from "../drive/start.ts";
import { requireTarget } from "../handoff/ahead.ts";
import type { Survey } from "../survey.ts";
import type { Transaction } from "../transact.ts";
import { requirePlan } from "./debate.ts";

/** Builds an approved plan slice by slice, each on the last approved commit. Gives the change at which it ended. */
export async function buildPlan(context: Context, id: string): Promise<Change | undefined> {
  for (;;) {
    const state = await loadState(context.repo);
    const plan = requirePlan(state, id);
    const number = nextSlice(state, plan);
    if (!number) return topSlice(state, plan);
    const slices = plan.draft?.slices ?? [];
    context.progress(bold(`slice ${number} of ${slices.length}: ${slices[number - 1]?.title}`));
    const change = await drive(context, (tx, found, holder) =>
      beginSlice(context, tx, found, requirePlan(tx.state, id), number, holder),
    );
    if (phaseOf(change) !== "approved" && phaseOf(change) !== "landed") return change;
    if (phaseOf(change) === "landed" && number === slices.length) return change;
  }
}

/** The first slice that is neither approved nor landed, counted from 1. */
export function nextSlice(state: State, plan: Plan): number | undefined {
  const isDone = (index: number) => {
    const change = findChange(state, plan.built[index]?.change);
    return plan.built[index]?.hasLanded || (change && phaseOf(change) === "approved");
  };
  return (plan.draft?.slices ?? []).findIndex((_, index) => !isDone(index)) + 1 || undefined;
}

export function openSlices(state: State, plan: Plan): Change[] {
  return [...new Set(plan.built.flatMap((slice) => findChange(state, slice?.change) ?? []))];
}

/** Accepting it lands all the slices below it. */
export function topSlice(state: State, plan: Plan): Change | undefined {
  return openSlices(state, plan).at(-1);
}

async function beginSlice(
  context: Context,
  tx: Transaction,
  found: Survey,
  plan: Plan,
  number: number,
  holder: string,
): Promise<Change> {
  const begun = findChange(tx.state, plan.built[number - 1]?.change);
  if (begun) return takeOver(context, tx, found, begun, { holder });
  const draft = plan.draft as PlanDraft;
  const roles = rolesFor(plan, number);
  const { driver, panel } = castRoles(context, undefined, {
    holder,
    driver: roles.driver,
    reviewers: [roles.reviewer],
  });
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
  const id = randomId("c");
  tx.add({
    type: "run",
    change: id,
    opens,
    driver,
    ...panel,
    holder,
    branch,
    start,
    maxRounds: context.config.maxRounds,
  });
  return findChange(tx.state, id) as Change;
}
