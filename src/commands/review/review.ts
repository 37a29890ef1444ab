import type { Context } from "../../flows/context.ts";
import { decideAndDispatch } from "../../flows/dispatch.ts";
import { requestReview, retry } from "../../flows/review/request.ts";
import { mendNotes } from "../../flows/transact.ts";
import { awaitedBy, phaseOf } from "../../model/change/phase.ts";
import { PERSON } from "../../model/config.ts";
import { steadyMs } from "../../system/clock.ts";
import { CollabError, Exit, usageError } from "../../system/errors.ts";
import { paragraphs } from "../../views/style.ts";
import type { Outcome } from "../definition.ts";
import { DEFAULT_WAIT_MS } from "../fields.ts";
import { waitFor } from "./wait.ts";

export async function review(
  context: Context,
  { range, to = [], timeout = DEFAULT_WAIT_MS }: { range?: string; to?: string[]; timeout?: number },
): Promise<Outcome> {
  const { caller } = context;
  if (caller.kind === "agent" && caller.headless) throw new CollabError("a headless turn starts no reviews");
  if (!range && to.length > 0) throw usageError("--to goes with a range", "name the branch to review");
  const changes = await decideAndDispatch(context, async (tx, found) => {
    if (range) return [await requestReview(context, tx, found, range, to)];
    const problem = found.problems.find(({ worktree }) => worktree === found.here);
    if (problem) throw problem.error;
    for (const change of tx.state.changes) retry(context, tx, change);
    return tx.state.changes.filter((change) => change.clone === tx.clone && phaseOf(change) === "in-review");
  });
  const deadline = steadyMs() + timeout;
  const outcomes: Outcome[] = [];
  for (const change of changes) {
    const isPersons = awaitedBy(change).includes(PERSON);
    const outcome = await waitFor(context, change, isPersons ? 0 : Math.max(0, deadline - steadyMs()));
    outcomes.push(isPersons ? { ...outcome, exit: Exit.needsPerson } : outcome);
  }
  if (range && outcomes[0]) return outcomes[0];
  if (outcomes.length === 0) await mendNotes(context);
  const worst = [Exit.failed, Exit.needsPerson, Exit.changesRequested, Exit.pending].find((code) =>
    outcomes.some(({ exit }) => exit === code),
  );
  return {
    data: outcomes.map(({ data }) => data),
    text:
      paragraphs(...outcomes.map(({ text }) => text)) ||
      "No review is pending. `gitcollab review <branch>` reviews a branch once.",
    exit: worst,
  };
}
