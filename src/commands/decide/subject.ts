import { namesOneOf, pickOne } from "../../flows/share/pick.ts";
import type { Survey } from "../../flows/survey.ts";
import type { Change } from "../../model/change/change.ts";
import type { EventOf } from "../../model/events/event.ts";
import type { Plan } from "../../model/plan.ts";
import type { Task } from "../../model/task.ts";
import { CollabError } from "../../system/errors.ts";

export type Subject =
  | { kind: "change" }
  | { kind: "task"; id: string; task: Task }
  | { kind: "plan"; id: string; plan: Plan }
  | { kind: "proposal"; id: string; proposal: EventOf<"proposed"> };

/** What `accept` or `reject` is about. With no id, a change that passes `isObvious` comes first, then what else waits for the person. */
export function findSubject(
  { state, clone }: Survey,
  typed: string | undefined,
  isObvious: (change: Change) => boolean,
): Subject {
  const tasks = state.tasks.map((task) => ({ kind: "task", id: task.id, task }) as const);
  const plans = state.plans.map((plan) => ({ kind: "plan", id: plan.id, plan }) as const);
  const proposals = state.proposals.map((proposal) => ({ kind: "proposal", id: proposal.id, proposal }) as const);
  if (namesOneOf(typed, "c", state.changes)) return { kind: "change" };
  if (namesOneOf(typed, "t", tasks)) return pickOne("task", tasks, typed);
  if (namesOneOf(typed, "p", plans)) return pickOne("plan", plans, typed);
  if (namesOneOf(typed, "a", proposals)) return pickOne("proposal", proposals, typed);
  const obvious = state.changes.filter(isObvious);
  const whole = plans.find(({ id }) => obvious.length > 0 && obvious.every(({ forPlan }) => forPlan?.id === id));
  if (typed || obvious.length > 0) return (!typed && whole) || { kind: "change" };
  const waiting = [
    ...tasks.filter(({ task }) => task.standing.state === "awaiting-acceptance"),
    ...plans.filter(({ plan }) => plan.hold && plan.clone === clone),
    ...proposals.filter(({ proposal }) => proposal.clone === clone),
  ];
  return waiting.length > 0 ? pickOne("thing", waiting, undefined) : { kind: "change" };
}

/** No command or config is ever taken from an event that was synced. */
export function requireOwnClone({ clone }: Survey, subject: { id: string; clone: string }): void {
  if (subject.clone !== clone)
    throw new CollabError(`${subject.id} belongs to another clone`, { hint: "accept it there" });
}
