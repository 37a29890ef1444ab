import type { Change } from "./change/change.ts";
import { applyToChange, openChange, openingOf } from "./change/fold.ts";
import type { ChangeEvent } from "./events/change.ts";
import { subjectOf } from "./events/describe.ts";
import type { Entry } from "./events/event.ts";
import type { PlanEvent } from "./events/plan.ts";
import type { TaskEvent } from "./events/task.ts";
import { applyToPlan, openPlan, type Plan } from "./plan.ts";
import { applyToTask, openTask, type Task } from "./task.ts";

/** By event id: why it did not apply. */
type Lost = Record<string, string>;

/** One change, task or plan with its events, or one entry that belongs to none. */
export type Story =
  | { kind: "change"; change: Change; entries: ChangeEvent[]; lost: Lost }
  | { kind: "task"; task: Task; entries: [TaskEvent, ...TaskEvent[]]; lost: Lost }
  | { kind: "plan"; plan: Plan; entries: [PlanEvent, ...PlanEvent[]]; lost: Lost }
  | { kind: "entry"; entries: [Entry] };

export type ChangeStory = Extract<Story, { kind: "change" }>;

export function isChangeEvent(entry: Entry): entry is ChangeEvent {
  return "change" in entry;
}

/** The same for all entries of one story. */
export function storyKeyOf(entry: Entry): string | undefined {
  return subjectOf(entry) ?? entry.id;
}

/** Takes entries newest first, and gives each story back once its first event has been seen. */
export function storyCollector(): (entry: Entry) => Story | undefined {
  const partial = new Map<string, Entry[]>();
  return (entry) => {
    const subject = subjectOf(entry);
    if (!subject) return { kind: "entry", entries: [entry] };
    const entries = partial.get(subject) ?? [];
    partial.set(subject, entries);
    entries.push(entry);
    const story = tell(entry, entries);
    if (story) partial.delete(subject);
    return story;
  };
}

function tell(first: Entry, backwards: Entry[]): Story | undefined {
  const opening = isChangeEvent(first) && openingOf(first);
  if (opening) {
    const change = openChange(first, opening);
    const entries = backwards.reverse().filter(isChangeEvent);
    return { kind: "change", change, entries, lost: replay(entries, (event) => applyToChange(change, event)) };
  }
  if (first.type === "filed") {
    const task = openTask(first);
    const later = backwards
      .reverse()
      .slice(1)
      .filter((entry) => "task" in entry);
    return { kind: "task", task, entries: [first, ...later], lost: replay(later, (event) => applyToTask(task, event)) };
  }
  if (first.type !== "planned") return undefined;
  const plan = openPlan(first);
  const later = backwards
    .reverse()
    .slice(1)
    .filter((entry) => "plan" in entry);
  return { kind: "plan", plan, entries: [first, ...later], lost: replay(later, (event) => applyToPlan(plan, event)) };
}

function replay<E extends { id: string }>(events: E[], apply: (event: E) => string | undefined): Lost {
  const lost: Lost = {};
  for (const event of events) {
    const objection = apply(event);
    if (objection) lost[event.id] = objection;
  }
  return lost;
}
