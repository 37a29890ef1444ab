import type { Outcome } from "../change/change.ts";
import { short } from "../ids.ts";
import { clip, oneLine } from "../text.ts";
import type { Entry } from "./event.ts";

/** One line that says what happened: the subject of the event's commit. */
export function describeEntry(entry: Entry): string {
  return clip(oneLine(`${[subjectOf(entry), describe(entry)].filter(Boolean).join(": ")}`), 160);
}

/** The change, task or plan that an entry belongs to. */
export function subjectOf(entry: Entry): string | undefined {
  return "change" in entry ? entry.change : "task" in entry ? entry.task : "plan" in entry ? entry.plan : undefined;
}

export function describeOutcome(outcome: Outcome): string {
  if (outcome.type === "rejected") return `rejected${outcome.reason ? `: ${outcome.reason}` : ""}`;
  if (outcome.type === "closed") return outcome.into ? `taken into ${outcome.into}` : "closed after its one review";
  const how = outcome.outside
    ? "merged outside gitcollab"
    : outcome.override
      ? `accepted by override (${outcome.override})`
      : outcome.from
        ? "accepted"
        : "approved";
  return `${how}, on ${outcome.target} as ${short(outcome.as)}`;
}

export function describe(event: Entry): string {
  switch (event.type) {
    case "run":
      return `${event.driver} drives${event.opens ? `: ${event.opens.title}` : " on"}`;
    case "handoff":
      return `${event.by} hands off ${short(event.commit)}, round ${event.round}`;
    case "moved":
      return `${short(event.commit)} takes the place of ${short(event.from)}`;
    case "attempt":
      return event.job === "checks" ? "checks start" : `${event.agent} starts to ${event.job}`;
    case "checks":
      return `checks ${event.results.every(({ exitCode }) => exitCode === 0) ? "pass" : "fail"}`;
    case "verdict":
      return `${event.status} from ${event.by} for ${short(event.commit)}`;
    case "built":
      return `${event.by} ends its turn`;
    case "failure":
      return `attempt failed: ${event.error}`;
    case "paused":
      return `paused: ${event.text}`;
    case "resumed":
      return `resumed by ${event.by}${event.direction ? `: ${event.direction}` : ""}`;
    case "withdrawn":
      return `round ${event.round} withdrawn by ${event.by}`;
    case "superseded":
      return `round ${event.round} superseded by ${short(event.commit)}`;
    case "reply":
      return `${event.by} ${event.answer} ${event.finding}: ${event.text}`;
    case "ruling":
      return `${event.side === "direction" ? "direction" : `ruling for the ${event.side}`} on ${event.finding}: ${event.text}`;
    case "reopened":
      return `reopened by ${event.by}: ${event.finding.title}`;
    case "accepted":
      return `accepted${event.override ? ` by override: ${event.override}` : ""}`;
    case "landed":
    case "rejected":
    case "closed":
      return describeOutcome(event);
    case "decided":
      return `${event.by} decided: ${event.text}`;
    case "endorsed":
      return `${event.by} agrees that ${event.agent} may build`;
    case "promoted":
      return `${event.agent} is now a builder`;
    case "proposed":
      return `${event.by} proposes the agent ${event.name}: ${event.text}`;
    case "proposal-closed":
      return `the proposed agent ${event.name} is ${event.outcome}`;
    case "said":
      return `${event.by}: ${event.text}`;
    case "woken":
      return `${event.agent} is woken${event.holder ? "" : " in its session"}`;
    case "slept":
      return event.error ? `${event.agent} could not answer: ${event.error}` : `${event.agent} has nothing to add`;
    case "hushed":
      return `the chat wakes nobody: ${event.text}`;
    case "filed":
      return `${event.by} files a task: ${event.title}`;
    case "claimed":
      return `claimed by ${event.by}`;
    case "renewed":
      return `claim renewed until ${event.until}`;
    case "released":
      return `released: ${event.text}`;
    case "noted":
      return `${event.by} notes: ${event.text}`;
    case "blocked":
      return `${event.by} is blocked: ${event.text}`;
    case "unblocked":
      return `unblocked by ${event.by}`;
    case "finished":
      return `finished by ${event.by}${event.work ? ` in ${event.work}` : ""}${event.text ? `: ${event.text}` : ""}`;
    case "returned":
      return `sent back: ${event.text}`;
    case "task-closed":
    case "plan-closed":
      return `${event.outcome === "done" ? "accepted as done" : event.outcome}${event.text ? `: ${event.text}` : ""}`;
    case "planned":
      return `${event.architect} and ${event.challenger} plan: ${event.title}`;
    case "plan-resumed":
      return `resumed by ${event.by}`;
    case "plan-turn":
      return `${event.agent} starts its turn`;
    case "drafted":
      return `${event.by} drafts ${event.draft.slices.map(({ title }) => title).join("; ")}${event.text ? `. ${event.text}` : ""}`;
    case "challenged":
      return event.agrees ? `${event.by} agrees. ${event.text}` : `${event.by} objects: ${event.objections.join("; ")}`;
    case "interjected":
      return `${event.by} interjects: ${event.text}`;
    case "halted":
      return `halted: ${event.text}`;
    case "plan-approved":
      return "approved by the person";
    case "unreadable":
      return "an entry that this release cannot read; it is kept as it is";
  }
}
