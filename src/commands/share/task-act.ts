import type { Context } from "../../flows/context.ts";
import { decideAndDispatch } from "../../flows/dispatch.ts";
import { namesOneOf, pickOne } from "../../flows/share/pick.ts";
import type { Survey } from "../../flows/survey.ts";
import type { Transaction } from "../../flows/transact.ts";
import { type Claim, claimOf, type Task } from "../../model/task.ts";
import { CollabError } from "../../system/errors.ts";
import { taskData, taskLine } from "../../views/share/task.ts";
import type { Outcome } from "../definition.ts";

export interface Input {
  id?: string;
  text?: string;
  message?: string;
}

/** With no id it is the caller's own task, and the first word may then be the text. */
export async function actOn(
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

export function isHeadless({ caller }: Context): boolean {
  return caller.kind === "agent" && caller.headless;
}

export function ownClaim({ caller }: Context, { clone }: Transaction, task: Task): Claim | undefined {
  const claim = claimOf(task);
  return claim?.by === caller.name && claim.clone === clone ? claim : undefined;
}

export function requireClaim(context: Context, tx: Transaction, task: Task): Claim {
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
