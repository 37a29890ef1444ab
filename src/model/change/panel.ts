import { type Config, findAgent, PERSON } from "../config.ts";
import type { Change } from "./change.ts";

export type Panel = Pick<Change, "reviewers" | "finalReviewers">;

/**
 * Who reviews the next round. Those who were asked before stay, so that an author cannot shop for a kinder reviewer;
 * nobody who wrote the change is asked; and with no agent to ask, the person is.
 */
export function choosePanel(config: Config, writers: string[], asked: string[], before: Panel | undefined): Panel {
  const others = config.agents.filter(({ name }) => !writers.includes(name));
  const finalReviewers = others.filter(({ role }) => role === "final-reviewer").map(({ name }) => name);
  const eligible = others.filter(({ role }) => role !== "final-reviewer").map(({ name }) => name);
  const named = [...(before?.reviewers ?? []), ...asked].map((name) => findAgent(config, name)?.name ?? "");
  const chosen = [...new Set(named)].filter((name) => eligible.includes(name));
  const reviewers = chosen.length > 0 ? chosen : eligible.slice(0, 1);
  return { reviewers: reviewers.length + finalReviewers.length > 0 ? reviewers : [PERSON], finalReviewers };
}
