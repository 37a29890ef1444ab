import { type Context, requireBuilder } from "../../flows/context.ts";
import { decideAndDispatch, look } from "../../flows/dispatch.ts";
import { sendNotice } from "../../flows/notify.ts";
import { nearest } from "../../flows/pick.ts";
import { addClaim } from "../../flows/share/leases.ts";
import { pickOne } from "../../flows/share/pick.ts";
import { lastRound } from "../../model/change/change.ts";
import { TERM_MS } from "../../model/lease.ts";
import { claimOf, isReady } from "../../model/task.ts";
import { isHolderAlive } from "../../store/liveness.ts";
import { findStories } from "../../store/stories.ts";
import { CollabError, usageError } from "../../system/errors.ts";
import { taskData, taskText, unreadyLines } from "../../views/share/task.ts";
import { lines, paragraphs } from "../../views/style.ts";
import type { Outcome } from "../definition.ts";
import { actOn, type Input, isHeadless, ownClaim, requireClaim } from "./task-act.ts";

export async function listTasks(context: Context, { all }: { all?: boolean }): Promise<Outcome> {
  const open = (await look(context)).state.tasks;
  const stories = all ? await findStories(context.repo, ({ kind }) => kind === "task", Number.POSITIVE_INFINITY) : [];
  const closed = stories
    .flatMap((story) => (story.kind === "task" && !open.some(({ id }) => id === story.task.id) ? story.task : []))
    .reverse();
  const tasks = [...closed, ...open];
  const text = paragraphs(...tasks.map((task) => taskText(task, context.now())));
  return {
    data: tasks.map(taskData),
    text: text || 'The board is empty. `gitcollab task add "<description>"` files a task.',
  };
}

export async function claimTask(context: Context, { id }: Input): Promise<Outcome> {
  const { caller, repo } = context;
  requireBuilder(context, caller.name);
  // Nothing would end the claim with the turn, and it would own its paths for a whole term.
  if (isHeadless(context) && context.env.GITCOLLAB_TURN !== "build")
    throw new CollabError("a read-only turn cannot claim a task", { hint: "say in your answer who should take it" });
  const holder = context.holder && isHolderAlive(repo, context.holder) ? context.holder : undefined;
  const task = await decideAndDispatch(context, (tx) => {
    const { state, clone } = tx;
    const picked = id
      ? pickOne("task", state.tasks, id)
      : state.tasks.find((each) => isReady(state, each, caller.name, clone));
    if (!picked)
      throw new CollabError("no task is ready to claim", {
        hint: unreadyLines(state, caller.name, clone).join("; ") || "the board is empty",
      });
    if (!ownClaim(context, tx, picked)) addClaim(context, tx, picked, caller.name, holder);
    return picked;
  });
  const term = claimOf(task)?.holder
    ? "until your session ends, or you are idle for 120 s"
    : `for ${TERM_MS / 60_000} minutes from your last edit, commit or gitcollab command`;
  return {
    data: taskData(task),
    text: lines(
      taskText(task, context.now()),
      `The claim is yours ${term}. When the work is handed off: gitcollab task done ${task.id}`,
    ),
  };
}

export async function noteTask(context: Context, input: Input): Promise<Outcome> {
  const outcome = await actOn(context, input, (tx, task, text) =>
    tx.add({ type: "noted", task: task.id, text: requireText(text, "the note") }),
  );
  return { ...outcome, text: lines(outcome.text, "The note is on record.") };
}

export async function blockTask(context: Context, input: Input & { clear?: boolean }): Promise<Outcome> {
  let notice: string | undefined;
  const outcome = await actOn(context, input, (tx, task, text) => {
    if (input.clear) return tx.add({ type: "unblocked", task: task.id });
    notice = `${task.id} ${task.title}: blocked: ${text}`;
    return tx.add({ type: "blocked", task: task.id, text: requireText(text, "what stops it") });
  });
  if (notice && context.caller.kind === "agent") sendNotice(context, notice);
  return outcome;
}

export async function finishTask(context: Context, input: Input): Promise<Outcome> {
  let remark: string | undefined;
  let isFinished = false;
  const outcome = await actOn(context, input, (tx, task, text, found) => {
    const claim = requireClaim(context, tx, task);
    const { changes } = tx.state;
    const driven = isHeadless(context) && changes.find(({ forTask }) => forTask === task.id);
    isFinished = !driven;
    if (driven) {
      remark = `It is finished once ${driven.id} is approved. End your turn, and your work is handed off.`;
      return text && tx.add({ type: "noted", task: task.id, text });
    }
    const since = task.begun?.at ?? claim.at;
    const own = changes.filter(
      (change) =>
        change.writers.includes(claim.by) &&
        (change.forTask ? change.forTask === task.id : (lastRound(change)?.at ?? "") >= since),
    );
    const work = nearest(context, found, own).at(-1)?.id;
    remark = work ? undefined : "Nothing was handed off for it, so accepting it lands nothing.";
    return tx.add({ type: "finished", task: task.id, claim: claim.id, text, work });
  });
  if (isFinished && context.caller.kind === "agent") sendNotice(context, outcome.text);
  return { ...outcome, text: lines(outcome.text, remark) };
}

export function releaseTask(context: Context, input: Input): Promise<Outcome> {
  return actOn(context, input, (tx, task, text) => {
    if (task.standing.state === "open") throw new CollabError(`nobody holds ${task.id}`);
    const claim = (context.caller.kind === "person" && claimOf(task)) || requireClaim(context, tx, task);
    return tx.add({
      type: "released",
      task: task.id,
      claim: claim.id,
      text: `by ${context.caller.name}${text ? `: ${text}` : ""}`,
    });
  });
}

function requireText(text: string | undefined, what: string): string {
  if (text) return text;
  throw usageError("the text is missing", `add -m "<${what}>"`);
}
