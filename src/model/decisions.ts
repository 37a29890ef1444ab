import type { Event } from "./events/event.ts";
import { overlaps, pathsIn } from "./paths.ts";
import { clip, oneLine } from "./text.ts";

/** Something that was settled: by `decide`, by a ruling, or by approving a plan. */
export interface Decision {
  id: string;
  at: string;
  by: string;
  /** With its reason and what was ruled out, in a line. */
  text: string;
  paths: string[];
  /** The change or plan that it came from. */
  source?: string;
}

const DECISIONS_KEPT = 200;
const MAX_TEXT = 500;
const MAX_ADVICE = 3000;

export function noteDecision(decisions: Decision[], event: Event): void {
  if (event.type === "plan-closed" && event.outcome === "rejected") {
    const approval = decisions.findIndex(({ source }) => source === event.plan);
    if (approval !== -1) decisions.splice(approval, 1);
  }
  const decision = decisionOf(event);
  if (!decision) return;
  const superseded = event.type === "decided" ? decisions.findIndex(({ id }) => id === event.supersedes) : -1;
  if (superseded !== -1) decisions.splice(superseded, 1);
  if (decisions.push(decision) > DECISIONS_KEPT) decisions.shift();
}

export function decisionOf(event: Event): Decision | undefined {
  const make = (parts: (string | false | undefined)[], paths: string[], source?: string): Decision => {
    const text = parts.flatMap((part) => (part ? oneLine(part).replace(/(?<![.!?])$/, ".") : [])).join(" ");
    return { id: event.id, at: event.at, by: event.by, text: clip(text, MAX_TEXT), paths: paths.slice(0, 20), source };
  };
  switch (event.type) {
    case "decided":
      return make(
        [event.text, event.reason && `Why: ${event.reason}`, ...event.ruledOut.map((text) => `Ruled out: ${text}`)],
        event.paths,
        event.during,
      );
    case "ruling":
      return make(
        [`The finding "${event.title}" was ${event.side === "driver" ? "waived" : "upheld"}`, event.text],
        event.file ? [event.file] : [],
        event.change,
      );
    case "plan-approved":
      return make([`Plan: ${event.title}`, event.approach], pathsIn(event.files), event.plan);
    default:
      return undefined;
  }
}

/** Within a fixed size: those about these paths, then those about none, the newest first. With no paths, all count. */
export function chooseAdvice(decisions: Decision[], paths: string[]): string[] {
  const some = paths.slice(0, 200);
  const rank = ({ paths: own }: Decision) =>
    own.length === 0 ? 1 : own.some((pattern) => some.some((path) => overlaps(pattern, path))) ? 0 : 2;
  const ranked = decisions
    .map((decision) => ({ decision, rank: rank(decision) }))
    .reverse()
    .sort((a, b) => a.rank - b.rank);
  let room = MAX_ADVICE;
  return ranked
    .filter((each) => each.rank < 2 || paths.length === 0)
    .map(
      ({ decision: { id, by, text, paths: own } }) =>
        `${id} (${by}${own.length > 0 ? `; ${clip(own.join(", "), 120)}` : ""}): ${text}`,
    )
    .filter((line) => {
      room -= line.length;
      return room >= 0;
    });
}
