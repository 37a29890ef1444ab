import { PERSON } from "./config.ts";
import type { EventOf } from "./events/event.ts";
import type { TaskEvent } from "./events/task.ts";
import { covers, mayShare } from "./paths.ts";
import type { State } from "./state.ts";

export type Claim = EventOf<"claimed">;

export interface Task
  extends Pick<
    EventOf<"filed">,
    "at" | "by" | "clone" | "title" | "description" | "ruledOut" | "example" | "paths" | "after" | "footing"
  > {
  id: string;
  /** The newest, oldest first. */
  notes: { at: string; by: string; text: string }[];
  blockers: { by: string; text: string }[];
  /** Its last holder, and when that first claimed it. A lease can lapse and be taken again. */
  begun?: { by: string; at: string };
  standing:
    | { state: "open" }
    | { state: "claimed"; claim: Claim }
    | { state: "awaiting-acceptance"; by: string; work?: string }
    | { state: "done" | "dropped" };
}

const NOTES_KEPT = 20;

export function openTask(filed: EventOf<"filed">): Task {
  const { task, at, by, clone, title, description, ruledOut, example, paths, after, footing } = filed;
  const given = { id: task, at, by, clone, title, description, ruledOut, example, paths, after: [...after], footing };
  return { ...given, notes: [], blockers: [], standing: { state: "open" } };
}

/** Updates the task in place, or leaves it alone and says why the event does not apply. */
export function applyToTask(task: Task, event: TaskEvent): string | undefined {
  const claim = claimOf(task);
  if (task.standing.state === "done" || task.standing.state === "dropped") return `the task is ${task.standing.state}`;
  if ("claim" in event && event.claim !== claim?.id) return "its lease is over";
  const note = (text: string | undefined) => {
    if (text) task.notes = [...task.notes.slice(1 - NOTES_KEPT), { at: event.at, by: event.by, text }];
  };
  switch (event.type) {
    case "claimed":
      if (task.standing.state !== "open") return claim ? `${claim.by} claimed it first` : "it awaits acceptance";
      task.standing = { state: "claimed", claim: { ...event } };
      if (task.begun?.by !== event.by) task.begun = { by: event.by, at: event.at };
      break;
    case "renewed":
      if (claim) claim.until = event.until;
      break;
    case "released":
      task.standing = { state: "open" };
      break;
    case "noted":
      note(event.text);
      break;
    case "blocked":
      task.blockers.push({ by: event.by, text: event.text });
      break;
    case "unblocked":
      task.blockers = [];
      break;
    case "finished":
      note(event.text);
      Object.assign(task, { blockers: [], standing: { state: "awaiting-acceptance", by: event.by, work: event.work } });
      break;
    case "returned":
      if (task.standing.state !== "awaiting-acceptance") return "it does not await acceptance";
      note(`Sent back: ${event.text}`);
      task.standing = { state: "open" };
      break;
    case "task-closed":
      if (event.by !== PERSON) return "only the person closes a task";
      task.standing = { state: event.outcome };
      break;
  }
  return undefined;
}

export function applyTaskEvent(state: State, event: TaskEvent): string | undefined {
  const task = findTask(state, event.task);
  if (event.type === "filed") return task ? "the task is open already" : void state.tasks.push(openTask(event));
  const objection = task ? applyToTask(task, event) : "the task is not open";
  if (objection || event.type !== "task-closed") return objection;
  state.tasks = state.tasks.filter((each) => each !== task);
  for (const later of state.tasks.filter(({ after }) => after.includes(event.task))) {
    later.after = later.after.filter((id) => id !== event.task);
    if (event.outcome === "dropped")
      later.blockers.push({ by: event.by, text: `it depended on ${event.task}, which was dropped` });
  }
  return undefined;
}

export function findTask(state: State, id: string | undefined): Task | undefined {
  return state.tasks.find((task) => task.id === id);
}

export function claimOf({ standing }: Task): Claim | undefined {
  return standing.state === "claimed" ? standing.claim : undefined;
}

/** Why this agent cannot claim the task now. */
export function obstacleTo(state: State, task: Task, agent: string, clone: string): string | undefined {
  if (task.standing.state !== "open") return claimOf(task) ? `${claimOf(task)?.by} holds it` : "it awaits acceptance";
  if (task.after.length > 0) return `it waits for ${task.after.join(", ")}`;
  if (task.blockers[0]) return `it is blocked: ${task.blockers[0].text}`;
  const rival = heldByOthers(state, agent, clone).find(({ paths }) =>
    paths.some((one) => task.paths.some((other) => mayShare(one, other))),
  );
  return rival && `${claimOf(rival)?.by} owns some of its paths, through ${rival.id}`;
}

/** Why this agent should not begin the task: it cannot be claimed, or a helper's change for it is open. */
export function hindranceTo(state: State, task: Task, agent: string, clone: string): string | undefined {
  const underWay = state.changes.find(({ forTask }) => forTask === task.id);
  return obstacleTo(state, task, agent, clone) ?? (underWay && `${underWay.id} carries it out; resume or reject that`);
}

export function isReady(state: State, task: Task, agent: string, clone: string): boolean {
  return !hindranceTo(state, task, agent, clone);
}

/** The claimed tasks whose paths this agent must keep out of. An agent of the same name in another clone is another agent. */
export function heldByOthers(state: State, agent: string, clone: string): Task[] {
  return state.tasks.filter((task) => {
    const claim = claimOf(task);
    return claim && task.paths.length > 0 && (claim.by !== agent || claim.clone !== clone);
  });
}

export function ownedAmong(task: Task, paths: string[]): string[] {
  return paths.filter((path) => task.paths.some((pattern) => covers(pattern, path)));
}
