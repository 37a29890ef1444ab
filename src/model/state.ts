import { type Change, commitsOf, lastRound, type Outcome } from "./change/change.ts";
import { applyToChange, openChange, openingOf } from "./change/fold.ts";
import { PERSON } from "./config.ts";
import { type Decision, noteDecision } from "./decisions.ts";
import type { ChangeEvent } from "./events/change.ts";
import type { Entry, Event, EventOf } from "./events/event.ts";
import { applyPlanEvent, noteSlice, type Plan } from "./plan.ts";
import { applyTalkEvent, type Talk } from "./talk.ts";
import { applyTaskEvent, type Task } from "./task.ts";

/** What is open, folded from the journal. Its size does not grow with history. */
export interface State {
  /** Oldest first. */
  changes: Change[];
  /** The changes that closed last, oldest first. */
  settled: Settled[];
  /** By clone: model turns since the person last acted there. */
  turns: Record<string, number>;
  tasks: Task[];
  plans: Plan[];
  talk: Talk;
  proposals: EventOf<"proposed">[];
  /** The newest that still stand, oldest first. */
  decisions: Decision[];
  endorsements: { agent: string; by: string; clone: string }[];
  /** Entries that changed nothing: those that no longer applied, and those that this release cannot read. */
  skipped: { lost: number; unreadable: number };
}

interface Settled extends Pick<Change, "id" | "author" | "clone" | "branch" | "target"> {
  outcome: Outcome["type"];
  at: string;
  commits: string[];
  /** Its last handoff, where that reached the target as a squashed copy. */
  squashed?: string;
}

export const SETTLED_KEPT = 100;

export function emptyState(): State {
  return {
    changes: [],
    settled: [],
    turns: {},
    tasks: [],
    plans: [],
    talk: { messages: [], waiting: [], wakes: [], exchanges: {} },
    proposals: [],
    decisions: [],
    endorsements: [],
    skipped: { lost: 0, unreadable: 0 },
  };
}

/** Updates `state` in place. Never reads the clock and never throws. */
export function fold(state: State, entries: Iterable<Entry>): State {
  for (const entry of entries) {
    if (entry.type === "unreadable") state.skipped.unreadable++;
    else if (applyEvent(state, entry)) state.skipped.lost++;
  }
  return state;
}

/** Says why, where the event does not apply. */
export function applyEvent(state: State, event: Event): string | undefined {
  const objection = applyByType(state, event);
  if (objection) return objection;
  noteDecision(state.decisions, event);
  if (event.by === PERSON) {
    state.turns[event.clone] = 0;
    state.talk.exchanges[event.clone] = 0;
    for (const change of state.changes) {
      if (change.hold?.reason === "turns" && change.hold.clone === event.clone) change.hold = undefined;
    }
  }
  if (startsModel(event)) state.turns[event.clone] = (state.turns[event.clone] ?? 0) + 1;
  return undefined;
}

export function findChange(state: State, id: string | undefined): Change | undefined {
  return state.changes.find((change) => change.id === id);
}

export function startsModel(event: Event): event is EventOf<"attempt" | "woken" | "plan-turn"> {
  if (event.type === "attempt") return event.job !== "checks";
  return event.type === "plan-turn" || (event.type === "woken" && event.holder !== undefined);
}

function applyByType(state: State, event: Event): string | undefined {
  if ("change" in event) return applyChangeEvent(state, event);
  if ("task" in event) return applyTaskEvent(state, event);
  if ("plan" in event) return applyPlanEvent(state, event);
  switch (event.type) {
    case "endorsed":
      state.endorsements.push({ agent: event.agent, by: event.by, clone: event.clone });
      return undefined;
    case "promoted":
      state.endorsements = state.endorsements.filter(
        ({ agent, clone }) => agent !== event.agent || clone !== event.clone,
      );
      return undefined;
    case "proposed":
      state.proposals.push(event);
      return undefined;
    case "proposal-closed":
      state.proposals = state.proposals.filter(({ id }) => id !== event.proposal);
      return undefined;
    default:
      return applyTalkEvent(state.talk, event);
  }
}

function applyChangeEvent(state: State, event: ChangeEvent): string | undefined {
  const known = findChange(state, event.change);
  const opening = openingOf(event);
  const change = opening ? openChange(event, opening) : known;
  if (!change || (opening && known)) return known ? "the change is open already" : "the change is not open";
  const objection = applyToChange(change, event);
  if (objection) return objection;
  if (!known) state.changes.push(change);
  if (opening || change.outcome) noteSlice(state, event);
  if (change.outcome) settle(state, change, change.outcome);
  return undefined;
}

function settle(state: State, change: Change, outcome: Outcome): void {
  const { id, author, clone, branch, target } = change;
  const squashed = outcome.type === "landed" && outcome.squash ? lastRound(change)?.commit : undefined;
  state.changes.splice(state.changes.indexOf(change), 1);
  state.settled.push({
    id,
    author,
    clone,
    branch,
    target,
    outcome: outcome.type,
    at: outcome.at,
    commits: commitsOf(change),
    squashed,
  });
  if (state.settled.length > SETTLED_KEPT) state.settled.shift();
}
