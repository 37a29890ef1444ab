import type { Context } from "../../flows/context.ts";
import { decideAndDispatch, dispatch } from "../../flows/dispatch.ts";
import { drive } from "../../flows/drive/drive.ts";
import { liftPause } from "../../flows/drive/lift.ts";
import { takeOver } from "../../flows/drive/start.ts";
import { isDriven } from "../../flows/handoff/whereabouts.ts";
import { pickChange } from "../../flows/pick.ts";
import { namesOneOf, pickOne } from "../../flows/share/pick.ts";
import type { Transaction } from "../../flows/transact.ts";
import { driftOf } from "../../model/adrift.ts";
import type { Change } from "../../model/change/change.ts";
import { judgementOf, phaseOf } from "../../model/change/phase.ts";
import { findAgent } from "../../model/config.ts";
import { findPlan } from "../../model/plan.ts";
import { openSlices } from "../../model/slices.ts";
import { lines } from "../../views/style.ts";
import type { Outcome } from "../definition.ts";
import { requirePerson } from "../execute.ts";
import { requireHandIn } from "../review/reply.ts";
import { waitFor } from "../review/wait.ts";
import { resumePlan } from "./resume-plan.ts";
import { parseBudget, requireMayDrive, runOutcome } from "./run.ts";

export async function resume(
  context: Context,
  input: { id?: string; message?: string; maxRounds?: number; budget?: string },
): Promise<Outcome> {
  requireMayDrive(context);
  const terms = { direction: input.message, maxRounds: input.maxRounds, budget: parseBudget(input.budget) };
  if (Object.values(terms).some(Boolean)) requirePerson(context, "giving a direction or changing a limit");
  const found = await dispatch(context);
  const { plans, changes } = found.state;
  const halted = plans.filter(
    ({ clone, hold, isApproved }) => clone === found.clone && (hold || isApproved || terms.direction),
  );
  const isPlans =
    !input.id &&
    halted.length > 0 &&
    changes.every((change) => phaseOf(change) === "approved" || (change.forPlan && !change.hold && !terms.direction));
  if (isPlans || namesOneOf(input.id, "p", plans)) {
    const plan = pickOne("plan", plans, input.id, halted);
    const slice = plan.isApproved && openSlices(found.state, plan).find((change) => phaseOf(change) !== "approved");
    // What stands on a rejected slice is built again from there.
    const isLive = slice && driftOf(found.state, slice)?.is !== "rejected";
    return isLive ? resume(context, { ...input, id: slice.id }) : resumePlan(context, plan, terms.direction);
  }
  const ranks = [
    (change: Change) =>
      phaseOf(change) !== "approved" && !isDriven(context.repo, change) && Boolean(change.hold || change.drive),
    (change: Change) => phaseOf(change) !== "approved" && (!isDriven(context.repo, change) || Boolean(terms.direction)),
    (change: Change) => change.drive !== undefined,
  ];
  const test = ranks.find((rank) => found.state.changes.some(rank)) ?? (() => false);
  const picked = pickChange(context, found, input.id, { described: "waiting to go on", test });
  requireHandIn(context, picked);
  const again = (tx: Transaction) =>
    pickChange(context, { ...found, state: tx.state }, picked.id, { described: "open", test });

  if (isDriven(context.repo, picked) && terms.direction) {
    await decideAndDispatch(context, (tx) => liftPause(context, tx, again(tx), terms));
    return {
      data: { id: picked.id, ...terms },
      text: lines(`${picked.id} is running. Both agents get your direction with their next turn.`),
    };
  }
  // A change that its author works on by hand gets a driver only when there is something to revise and nothing else to lift.
  const needsDriver =
    judgementOf(picked) === "changes-requested" &&
    !picked.hold &&
    findAgent(context.config, picked.author) !== undefined;
  if (!picked.drive && !needsDriver) {
    return waitFor(context, await decideAndDispatch(context, (tx) => liftPause(context, tx, again(tx), terms)));
  }
  const change = await drive(context, (tx, now, holder) =>
    takeOver(context, tx, now, liftPause(context, tx, again(tx), terms), { holder, ...terms }),
  );
  const plan = phaseOf(change) === "approved" && findPlan(found.state, change.forPlan?.id);
  if (plan) return resumePlan(context, plan, undefined);
  // That finishes the task which the change carries out.
  if (change.forTask) await dispatch(context);
  return runOutcome(context, change);
}
