import type { Context } from "../../flows/context.ts";
import { decideAndDispatch, look } from "../../flows/dispatch.ts";
import { requireBuilder } from "../../flows/handoff/discover.ts";
import { sendNotice } from "../../flows/notify.ts";
import { nearest } from "../../flows/pick.ts";
import { addClaim } from "../../flows/share/leases.ts";
import { namesOneOf, pickOne } from "../../flows/share/pick.ts";
import type { Survey } from "../../flows/survey.ts";
import type { Transaction } from "../../flows/transact.ts";
import { TERM_MS } from "../../model/lease.ts";
import { type Claim, claimOf, isReady, type Task } from "../../model/task.ts";
import { isHolderAlive } from "../../store/liveness.ts";
import { findStories } from "../../store/stories.ts";
import { CollabError, usageError } from "../../system/errors.ts";
import { taskData, taskLine, taskText } from "../../views/share/task.ts";
import { lines, paragraphs } from "../../views/style.ts";
import type { Outcome } from "../definition.ts";

interface Input {
  id?: string;
  text?: string;
  message?: string;
}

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
  const holder = context.holder && isHolderAlive(repo, context.holder) ? context.holder : undefined;
  const task = await decideAndDispatch(context, (tx) => {
    const { state, clone } = tx;
    const picked = id
      ? pickOne("task", state.tasks, id)
      : state.tasks.find((each) => isReady(state, each, caller.name, clone));
    if (!picked) throw new CollabError("no task is ready to claim", { hint: "`gitcollab task list` shows the board" });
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

export function noteTask(context: Context, input: Input): Promise<Outcome> {
  return actOn(context, input, (tx, task, text) =>
    tx.add({ type: "noted", task: task.id, text: requireText(text, "the note") }),
  );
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
  const outcome = await actOn(context, input, (tx, task, text, found) => {
    const claim = requireClaim(context, tx, task);
    const own = tx.state.changes.filter(
      ({ writers, updatedAt, forTask = task.id }) =>
        writers.includes(claim.by) && updatedAt >= claim.at && forTask === task.id,
    );
    return tx.add({
      type: "finished",
      task: task.id,
      claim: claim.id,
      text,
      work: nearest(context, found, own).at(-1)?.id,
    });
  });
  if (context.caller.kind === "agent") sendNotice(context, outcome.text);
  return outcome;
}

export function releaseTask(context: Context, input: Input): Promise<Outcome> {
  return actOn(context, input, (tx, task, text) => {
    const claim = (context.caller.kind === "person" && claimOf(task)) || requireClaim(context, tx, task);
    return tx.add({
      type: "released",
      task: task.id,
      claim: claim.id,
      text: `by ${context.caller.name}${text ? `: ${text}` : ""}`,
    });
  });
}

/** With no id it is the caller's own task, and the first word may then be the text. */
async function actOn(
  context: Context,
  input: Input,
  act: (tx: Transaction, task: Task, text: string | undefined, found: Survey) => unknown,
): Promise<Outcome> {
  const task = await decideAndDispatch(context, (tx, found) => {
    const { tasks } = tx.state;
    const given = input.message ?? input.text;
    const isText = !given && input.id !== undefined && (/\s/.test(input.id) || !namesOneOf(input.id, "t", tasks));
    const own = tasks.filter((each) => ownClaim(context, tx, each));
    const picked = pickOne("task", tasks, isText ? undefined : input.id, own.length > 0 ? own : tasks);
    act(tx, picked, isText ? input.id : given, found);
    return picked;
  });
  return { data: taskData(task), text: taskLine(task) };
}

function ownClaim({ caller }: Context, { clone }: Transaction, task: Task): Claim | undefined {
  const claim = claimOf(task);
  return claim?.by === caller.name && claim.clone === clone ? claim : undefined;
}

function requireClaim(context: Context, tx: Transaction, task: Task): Claim {
  const claim = ownClaim(context, tx, task);
  if (claim) return claim;
  const holder = claimOf(task)?.by;
  if (task.standing.state === "awaiting-acceptance")
    throw new CollabError(`${task.id} is finished already, and awaits the person's acceptance`);
  throw new CollabError(`you hold no lease on ${task.id}${holder ? `: ${holder} does` : ""}`, {
    hint: holder
      ? `leave what you have with \`gitcollab task note ${task.id} -m "..."\``
      : `claim it with \`gitcollab task claim ${task.id}\``,
  });
}

function requireText(text: string | undefined, what: string): string {
  if (text) return text;
  throw usageError("the text is missing", `add -m "<${what}>"`);
}
