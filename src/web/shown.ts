import { lastRound } from "../model/change/change.ts";
import type { State } from "../model/state.ts";

/** What the person judges when they accept this change, plan or task. If it differs by then, they have not seen it. */
export function versionOf({ changes, plans, tasks }: Pick<State, "changes" | "plans" | "tasks">, id: unknown): string {
  const change = changes.find((each) => each.id === id);
  const judged = change
    ? lastRound(change)?.commit
    : (plans.find((plan) => plan.id === id)?.draft ?? tasks.find((task) => task.id === id)?.standing);
  return JSON.stringify(judged ?? null);
}
