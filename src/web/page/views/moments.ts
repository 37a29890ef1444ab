import { PERSON, SYSTEM } from "../../../model/config.ts";
import { describe, subjectOf } from "../../../model/events/describe.ts";
import type { Entry } from "../../../model/events/event.ts";
import { short } from "../../../model/ids.ts";
import type { Plan } from "../../../model/plan.ts";
import { plural } from "../../../views/style.ts";
import type { Tone } from "../parts/labels.tsx";

/** An event as the timeline draws it: a dot in one lane, and arrows to others. */
export interface Moment {
  from: string;
  to?: string[];
  words: string;
  /** Shows the words as a badge. */
  tone?: Tone;
  detail?: string;
  /** The start of a model turn, whose transcript has the id of the event. */
  isTurn?: boolean;
}

/** What is known of the change, task or plan that an event is about. */
export interface Subject {
  id: string;
  title?: string;
  author?: string;
  reviewers?: string[];
}

/** What an event tells of its subject. */
export function aboutOf(entry: Entry): Subject | undefined {
  const id = subjectOf(entry);
  if (!id) return undefined;
  if (entry.type === "planned") return debateOf({ ...entry, id });
  if (entry.type === "filed") return { id, title: entry.title };
  const opening = "opens" in entry ? entry.opens : undefined;
  return {
    id,
    ...(opening && { title: opening.title, author: opening.author }),
    ...(entry.type === "handoff" && { reviewers: entry.reviewers }),
  };
}

export function debateOf(plan: Pick<Plan, "id" | "title" | "architect" | "challenger">): Subject {
  return { id: plan.id, title: plan.title, author: plan.architect, reviewers: [plan.challenger] };
}

export function momentOf(entry: Entry, subject?: Subject): Moment {
  const from = entry.by ?? SYSTEM;
  const author = subject?.author ? [subject.author] : [];
  const reviewers = subject?.reviewers ?? [];
  switch (entry.type) {
    case "run":
      return { from, to: [entry.driver], words: entry.opens ? "started a run" : "took the run up" };
    case "handoff": {
      const to = [entry.reviewers, entry.finalReviewers].find((names) => names.length > 0) ?? [PERSON];
      return { from, to, words: `handed off ${short(entry.commit)}, round ${entry.round}`, detail: entry.intent };
    }
    case "attempt":
      return { from: entry.agent, words: `${entry.job} turn`, isTurn: true };
    case "plan-turn":
      return { from: entry.agent, words: "turn in the debate", isTurn: true };
    case "woken":
      return { from: entry.agent, words: entry.holder ? "turn to answer" : "woken", isTurn: Boolean(entry.holder) };
    case "checks": {
      const failed = entry.results.filter(({ exitCode }) => exitCode !== 0).map(({ name }) => name);
      if (failed.length === 0) return { from: SYSTEM, words: `passed ${plural(entry.results.length, "check")}` };
      return { from: SYSTEM, words: `${failed.join(", ")} failed`, tone: "bad" };
    }
    case "verdict": {
      const tone = entry.status === "CHANGES_REQUESTED" ? "warn" : "good";
      return { from, to: author, words: entry.status.toLowerCase().replace("_", " "), tone, detail: entry.summary };
    }
    case "failure":
      return { from, words: "attempt failed", tone: "bad", detail: entry.error };
    case "paused":
      return {
        from,
        to: [PERSON],
        words: entry.reason === "stall" ? "stalled" : "paused",
        tone: "bad",
        detail: entry.text,
      };
    case "reply":
      return { from, to: reviewers, words: `${entry.answer} ${entry.finding}`, detail: entry.text };
    case "ruling": {
      const words = entry.side === "direction" ? "direction" : `ruled for the ${entry.side}`;
      return { from, to: [...author, ...reviewers], words, tone: "busy", detail: entry.text || entry.title };
    }
    case "resumed":
      return { from, to: author, words: "resumed", detail: entry.direction };
    case "reopened":
      return { from, to: author, words: "reopened", tone: "warn", detail: entry.finding.title };
    case "landed":
      return { from: PERSON, words: "landed", tone: "good", detail: describe(entry) };
    case "rejected":
      return { from, to: author, words: "rejected", tone: "bad", detail: entry.reason };
    case "said":
      return { from, to: entry.mentions, words: "said", detail: entry.text };
    case "planned":
      return { from, to: [entry.architect], words: "asked for a plan" };
    case "drafted":
      return { from, to: reviewers, words: "drafted", detail: entry.text || entry.draft.approach };
    case "challenged":
      return entry.agrees
        ? { from, to: author, words: "agrees", tone: "good", detail: entry.text }
        : { from, to: author, words: "objects", tone: "warn", detail: entry.objections.join(" ") };
    case "interjected":
      return { from, to: [...author, ...reviewers], words: "direction", tone: "busy", detail: entry.text };
    case "halted":
      return { from, to: [PERSON], words: "halted the debate", detail: entry.text };
    case "filed":
    case "claimed":
      return { from, words: entry.type };
    case "noted":
    case "blocked":
    case "finished":
      return { from, to: entry.type === "finished" ? [PERSON] : [], words: entry.type, detail: entry.text };
    case "proposed":
      return { from, to: [PERSON], words: `proposed the agent ${entry.name}`, detail: entry.text };
    case "decided":
      return { from, words: "decision", tone: "busy", detail: entry.text };
    default:
      return { from, words: describe(entry).replace(`${from} `, "") };
  }
}

/** Bookkeeping that another event tells better. */
export function isShown(entry: Entry): boolean {
  if (entry.type === "attempt") return entry.job !== "checks";
  if (entry.type === "checks") return entry.results.length > 0;
  return !["built", "accepted", "renewed", "plan-resumed"].includes(entry.type);
}
