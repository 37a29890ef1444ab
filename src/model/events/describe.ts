import type { Outcome } from "../change/change.ts";
import { short } from "../ids.ts";
import { clip, oneLine } from "../text.ts";
import type { Entry } from "./event.ts";

/** One line that says what happened: the subject of the event's commit. */
export function describeEntry(entry: Entry): string {
  return clip(oneLine(`${"change" in entry ? `${entry.change}: ` : ""}${describe(entry)}`), 160);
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
    case "unreadable":
      return "an entry that this release cannot read; it is kept as it is";
  }
}
