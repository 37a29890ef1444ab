import { isAncestor } from "../../git/history.ts";
import { resolveRevision } from "../../git/refs.ts";
import { type Attempt, type Change, lastRound, type Round } from "../../model/change/change.ts";
import { canStandIn } from "../../model/change/fold-remote.ts";
import { freeSlots, offeredSeats } from "../../model/change/jobs.ts";
import { MAX_FAILURES, pauseBeforeTurn } from "../../model/change/limits.ts";
import { type Config, SYSTEM } from "../../model/config.ts";
import { addAttempt } from "../attempt.ts";
import type { Context } from "../context.ts";
import type { Transaction } from "../transact.ts";

type Part = Pick<Attempt, "job" | "agent" | "standsIn">;

/** Claims the handoffs of other clones that wait for a stand-in, as far as this machine's limits allow. */
export async function claimOffered(context: Context, tx: Transaction, holder: string): Promise<void> {
  const { config } = context;
  const { state, clone } = tx;
  for (const change of state.changes.filter((each) => each.clone !== clone)) {
    if (freeSlots(state, clone, config.limits.reviewers) === 0) return;
    const part = choosePart(config, change, clone);
    if (!part || !(await hasCommit(context, lastRound(change) as Round))) continue;
    // This machine's limit must not pause a change that another machine could review.
    const limit = pauseBeforeTurn(state, change, clone, config);
    if (limit) context.progress(`${change.id} is left to others: ${limit.text}`);
    else addAttempt(context, tx, change, { ...part, holder });
  }
}

/** This machine's own checks first, then an agent of its own: the one with the seat's name if it has one. */
function choosePart(config: Config, change: Change, clone: string): Part | undefined {
  const [seat] = offeredSeats(change);
  const round = lastRound(change);
  if (!seat || !round || (round.failedIn ?? []).filter((each) => each === clone).length >= MAX_FAILURES)
    return undefined;
  const able = config.agents.filter(({ name }) => canStandIn(change, name, seat));
  const agent = able.find(({ name }) => name === seat) ?? able.find(({ role }) => role !== "final-reviewer") ?? able[0];
  const wantsChecks = Object.keys(config.checks).length > 0 && !round.checkedIn?.includes(clone);
  if (wantsChecks && (agent || seat === SYSTEM)) return { job: "checks", agent: SYSTEM, standsIn: SYSTEM };
  return agent && seat !== SYSTEM ? { job: "review", agent: agent.name, standsIn: seat } : undefined;
}

/** The verdict will name the event's tree and base, so the commit must really have them. */
async function hasCommit({ repo }: Context, { commit, tree, base }: Round): Promise<boolean> {
  return (await resolveRevision(repo, `${commit}^{commit}^{tree}`)) === tree && isAncestor(repo, base, commit);
}
