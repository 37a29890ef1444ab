import type { Worktree } from "../../git/worktree-list.ts";
import { lastRound, writerOf } from "../../model/change/change.ts";
import { phaseOf } from "../../model/change/phase.ts";
import { SYSTEM } from "../../model/config.ts";
import type { Plan } from "../../model/plan.ts";
import { claimOf, obstacleTo, type Task } from "../../model/task.ts";
import { isHolderAlive } from "../../store/liveness.ts";
import { searchJournal } from "../../store/stories.ts";
import type { Context } from "../context.ts";
import type { Transaction } from "../transact.ts";
import { noticeDeadWakes } from "./chat.ts";
import { addClaim, noticeLeases } from "./leases.ts";
import { noticeTrespasses } from "./ownership.ts";

/** The part of a survey that concerns the chat, the board and the plans. */
export async function noticeShared(context: Context, tx: Transaction, worktrees: Worktree[]): Promise<void> {
  noticeDeadWakes(context, tx);
  for (const task of tx.state.tasks) await followWork(context, tx, task);
  await noticeLeases(context, tx, worktrees);
  await noticeTrespasses(context, tx);
  for (const plan of [...tx.state.plans]) if (plan.clone === tx.clone) followPlan(context, tx, plan);
}

/** A helper's task is finished when its change is approved, and open again when that is rejected. */
async function followWork(context: Context, tx: Transaction, task: Task): Promise<void> {
  const { state, clone } = tx;
  const { standing } = task;
  if (standing.state === "awaiting-acceptance") {
    const isRejected = state.settled.some(
      (each) => each.id === standing.work && each.outcome === "rejected" && each.clone === clone,
    );
    if (!isRejected) return;
    const [last] = await searchJournal(context.repo, [`"change":"${standing.work}"`], 1);
    const reason = last?.type === "rejected" && last.reason ? `: ${last.reason}` : "";
    tx.add({ type: "returned", by: SYSTEM, task: task.id, text: `${standing.work} was rejected${reason}` });
    return;
  }
  const work = state.changes.find(
    (change) => change.forTask === task.id && change.clone === clone && phaseOf(change) === "approved",
  );
  if (!work) return;
  const by = writerOf(work);
  // Its run may have been resumed since its lease ended. It finishes the task only if nobody else has taken it.
  const claim =
    claimOf(task) ?? (obstacleTo(state, task, by, clone) ? undefined : addClaim(context, tx, task, by, undefined));
  if (claim?.by !== by || claim.clone !== clone) return;
  const text = [...new Set([work.rounds[0]?.intent, lastRound(work)?.intent])].join("\n\n");
  tx.add({ type: "finished", by, task: task.id, claim: claim.id, text, work: work.id });
}

function followPlan({ repo }: Context, tx: Transaction, plan: Plan): void {
  if (plan.built.length > 0 && plan.built.every((slice) => slice?.hasLanded)) {
    tx.add({ type: "plan-closed", by: SYSTEM, plan: plan.id, outcome: "landed" });
  } else if (!plan.isApproved && !plan.hold && !isHolderAlive(repo, plan.holder)) {
    tx.add({ type: "halted", by: SYSTEM, plan: plan.id, reason: "stopped", text: "the debate was interrupted" });
  }
}
