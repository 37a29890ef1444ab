import { PERSON } from "../config.ts";
import { type Change, isStuck } from "./change.ts";
import { awaitedBy, phaseOf } from "./phase.ts";

export type Step =
  { do: "build" } | { do: "commit"; message: string } | { do: "wait" } | { do: "ask" } | { do: "finish" };

/** What an unattended run does next. It depends on the journal alone, so a run goes on from wherever it was ended. */
export function nextStep(change: Change): Step {
  switch (phaseOf(change)) {
    case "building":
      return change.unfinished?.message === undefined
        ? { do: "build" }
        : { do: "commit", message: change.unfinished.message };
    case "changes-requested":
      return { do: "build" };
    case "in-review":
      return awaitedBy(change).includes(PERSON) ? { do: "finish" } : { do: "wait" };
    case "needs-person":
      return isStuck(change) ? { do: "ask" } : { do: "finish" };
    default:
      return { do: "finish" };
  }
}
