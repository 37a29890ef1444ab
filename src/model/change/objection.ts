import { PERSON, SYSTEM } from "../config.ts";
import type { ChangeEvent } from "../events/change.ts";
import { type Change, lastRound } from "./change.ts";
import { objectionToStandIn, trespassOf } from "./fold-remote.ts";

/** Why an event does not apply to the change as it stands. */
export function objectionTo(change: Change, event: ChangeEvent): string | undefined {
  const round = lastRound(change);
  const number = round?.number ?? 0;
  if (change.outcome) return `the change is ${change.outcome.type}`;
  if ("round" in event && event.round !== number + (event.type === "handoff" ? 1 : 0)) return "its round is over";
  const attempt = "attempt" in event ? change.attempts.find(({ id }) => id === event.attempt) : undefined;
  if ("attempt" in event && event.attempt && !attempt) return "its attempt is over";
  const trespass = trespassOf(change, event);
  if (trespass) return trespass;
  switch (event.type) {
    case "attempt":
      if (event.standsIn) return objectionToStandIn(change, event);
      if (change.attempts.some(({ agent, job }) => agent === event.agent || job === "build" || event.job === "build")) {
        return "another attempt came first";
      }
      if (change.hold) return "the change is paused";
      if (event.job === "build") return undefined;
      if (change.writers.includes(event.agent)) return "no agent reviews its own work";
      return !round || round.ended || round.verdicts.some(({ by }) => by === event.agent)
        ? "it is not awaited"
        : undefined;
    case "verdict":
      if (!round || round.ended || round.tree !== event.tree || round.base !== event.base)
        return "it judges other content";
      if (event.by === PERSON || (event.by === SYSTEM && event.status === "CHANGES_REQUESTED")) return undefined;
      return attempt?.job === "review" && attempt.agent === event.by ? undefined : "its author was not asked";
    case "moved":
      return round?.commit === event.from ? undefined : "its round is over";
    case "reply":
    case "ruling":
      return change.findings.some(({ id }) => id === event.finding) ? undefined : "there is no such finding";
    default:
      return undefined;
  }
}
