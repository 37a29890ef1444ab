import { likeness } from "./change/findings.ts";
import { openingOf } from "./change/fold.ts";
import { PERSON } from "./config.ts";
import type { ChangeEvent } from "./events/change.ts";
import type { EventOf } from "./events/event.ts";
import type { PlanDraft, PlanEvent } from "./events/plan.ts";
import type { State } from "./state.ts";

export interface Plan
  extends Pick<
    EventOf<"planned">,
    "at" | "clone" | "title" | "goal" | "architect" | "challenger" | "model" | "target" | "commit" | "swap" | "holder"
  > {
  id: string;
  draft?: PlanDraft;
  /** What the architect said with the draft. */
  answer?: string;
  /** The challenger's word on the draft that it saw last. */
  challenge?: Pick<EventOf<"challenged">, "agrees" | "objections" | "text"> & { isRepeat: boolean };
  /** Whose turn is next. An interjection gives it to the architect. */
  next: "architect" | "challenger";
  interjections: string[];
  /** How many of them the draft was written with. */
  heard: number;
  /** Since the person last spoke. */
  turns: number;
  turn?: EventOf<"plan-turn"> & { heard: number };
  hold?: EventOf<"halted">;
  isApproved: boolean;
  /** The change that builds each slice. */
  built: ({ change: string; hasLanded?: true } | null)[];
  /** By slice: why the person rejected an earlier try. */
  rejections?: Record<number, string>;
  outcome?: EventOf<"plan-closed">["outcome"];
}

export type DebateStep =
  { do: "draft" } | { do: "challenge" } | { do: "halt"; reason: EventOf<"halted">["reason"]; text: string };

export function openPlan(planned: EventOf<"planned">): Plan {
  const { plan, at, clone, title, goal, architect, challenger, model, target, commit, swap, holder } = planned;
  const given = { id: plan, at, clone, title, goal, architect, challenger, model, target, commit, swap, holder };
  return { ...given, next: "architect", interjections: [], heard: 0, turns: 0, isApproved: false, built: [] };
}

/** Updates the plan in place, or leaves it alone and says why the event does not apply. */
export function applyToPlan(plan: Plan, event: PlanEvent): string | undefined {
  const { turn } = plan;
  if (plan.outcome) return `the plan is ${plan.outcome}`;
  if ("turn" in event && event.turn !== turn?.id) return "its turn is over";
  const isPersonsStop = event.type === "halted" && event.by === PERSON;
  if (plan.isApproved && !isPersonsStop && !["plan-resumed", "plan-closed", "interjected"].includes(event.type))
    return "the plan is approved";
  if (event.type === "plan-approved" && (event.by !== PERSON || !plan.draft))
    return "only the person approves, and only a draft";
  if (event.by === PERSON) plan.turns = 0;
  if (event.type !== "interjected") plan.turn = undefined;
  switch (event.type) {
    case "plan-resumed":
      Object.assign(plan, { holder: event.holder, hold: undefined });
      break;
    case "plan-turn":
      plan.turn = { ...event, heard: plan.interjections.length };
      plan.turns++;
      break;
    case "drafted":
      Object.assign(plan, { draft: event.draft, answer: event.text, heard: turn?.heard ?? 0, next: "challenger" });
      break;
    case "challenged": {
      const { agrees, objections, text } = event;
      const before = plan.challenge?.objections ?? [];
      const isRepeat =
        before.length > 0 &&
        objections.length >= before.length &&
        objections.every((title) => before.some((old) => likeness({ title }, { title: old }) > 0.5));
      Object.assign(plan, { challenge: { agrees, objections, text, isRepeat }, next: "architect" });
      break;
    }
    case "interjected":
      plan.interjections.push(event.text);
      break;
    case "halted":
      plan.hold = event;
      break;
    case "plan-approved":
      Object.assign(plan, { isApproved: true, swap: event.swap, hold: undefined });
      break;
    case "plan-closed":
      plan.outcome = event.outcome;
      break;
  }
  return undefined;
}

export function applyPlanEvent(state: State, event: PlanEvent): string | undefined {
  const plan = findPlan(state, event.plan);
  if (event.type === "planned") return plan ? "the plan is open already" : void state.plans.push(openPlan(event));
  const objection = plan ? applyToPlan(plan, event) : "the plan is not open";
  state.plans = state.plans.filter(({ outcome }) => !outcome);
  return objection;
}

/** Keeps track of the changes that build a plan's slices. A slice whose change is rejected is to be built again. */
export function noteSlice(state: State, event: ChangeEvent): void {
  const forPlan = openingOf(event)?.forPlan;
  for (const plan of state.plans) {
    const rejected = plan.built.findIndex((slice) => slice?.change === event.change) + 1;
    if (rejected && event.type === "rejected" && event.reason)
      plan.rejections = { ...plan.rejections, [rejected]: event.reason };
    const isNew = (index: number) => forPlan?.id === plan.id && forPlan.slice === index + 1;
    plan.built = (plan.isApproved ? (plan.draft?.slices ?? []) : []).map((_, index) => {
      const slice = isNew(index) ? { change: event.change } : (plan.built[index] ?? null);
      if (slice?.change !== event.change) return slice;
      if (event.type === "closed" && event.into) return { change: event.into };
      return event.type === "landed" ? { ...slice, hasLanded: true } : event.type === "rejected" ? null : slice;
    });
  }
}

/** What the debate does next. A repeat does not end it once the person has asked for more. */
export function nextDebateStep(plan: Plan, maxTurns: number): DebateStep {
  const { challenge } = plan;
  if (!plan.draft || plan.heard < plan.interjections.length) return { do: "draft" };
  if (plan.next === "architect" && challenge?.agrees)
    return { do: "halt", reason: "agreed", text: `${plan.architect} and ${plan.challenger} agree` };
  if (plan.next === "architect" && challenge?.isRepeat && plan.turns > 0) {
    return {
      do: "halt",
      reason: "stuck",
      text: `${plan.challenger} repeats its objections, so the debate makes no progress`,
    };
  }
  if (plan.turns >= maxTurns)
    return { do: "halt", reason: "limit", text: `${plan.turns} turns without the person, and no agreement` };
  return { do: plan.next === "architect" ? "draft" : "challenge" };
}

/** By default the challenger builds and the architect reviews. With `swap` they trade after each slice. */
export function rolesFor(plan: Plan, slice: number): { driver: string; reviewer: string } {
  const isTraded = plan.swap && slice % 2 === 0;
  return isTraded
    ? { driver: plan.architect, reviewer: plan.challenger }
    : { driver: plan.challenger, reviewer: plan.architect };
}

export function findPlan(state: State, id: string | undefined): Plan | undefined {
  return state.plans.find((plan) => plan.id === id);
}
