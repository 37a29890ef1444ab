import type { Change } from "../../model/change/change.ts";
import { chooseAdvice, type Decision } from "../../model/decisions.ts";
import type { State } from "../../model/state.ts";

/** Decisions for a prompt about a change. Its own rulings are in the prompt already, or are kept from a cold reviewer. */
export function adviceFor({ decisions }: State, change: Change, agent: string, paths: string[]): string[] {
  const isCold = change.finalReviewers.includes(agent);
  const isOwn = ({ id, source, at, by }: Decision) => {
    if (source !== undefined && source === change.forPlan?.id) return true;
    if (!isCold) return source === change.id && !id.startsWith("d-");
    // What an author decides before its first handoff names no change yet, and belongs to this one all the same.
    return source === change.id || (change.writers.includes(by) && (source === undefined || at >= change.openedAt));
  };
  return chooseAdvice(
    decisions.filter((decision) => !isOwn(decision)),
    paths,
  );
}
