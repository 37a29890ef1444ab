import { basename } from "node:path";
import type { Context } from "../../flows/context.ts";
import { look } from "../../flows/dispatch.ts";
import { findWarnings } from "../../flows/warnings.ts";
import { phaseOf } from "../../model/change/phase.ts";
import type { Agent } from "../../model/config.ts";
import { nextSlice, openSlices } from "../../model/slices.ts";
import type { State } from "../../model/state.ts";
import { isHolderAlive } from "../../store/liveness.ts";
import { type Running, runningIn } from "./running.ts";

/** All that is open. Its size and its cost do not grow with the journal. */
export interface Overview extends Pick<State, "changes" | "tasks" | "plans" | "proposals" | "decisions"> {
  project: string;
  agents: Pick<Agent, "name" | "role">[];
  running: Running[];
  /** The changes and approved plans of this clone whose run has ended. They go on only when they are resumed. */
  idle: string[];
  warnings: string[];
}

export async function readOverview(context: Context): Promise<Overview> {
  const { repo, config } = context;
  const found = await look(context);
  const { state } = found;
  const { changes, tasks, plans, proposals, decisions } = state;
  // A slice that is under way has a card of its own, and resuming it goes on with its plan.
  const unbuilt = plans.filter(
    (plan) =>
      plan.isApproved &&
      nextSlice(state, plan) &&
      openSlices(state, plan).every((slice) => phaseOf(slice) === "approved"),
  );
  const driven = [...changes.map(({ id, clone, drive }) => ({ id, clone, holder: drive?.holder })), ...unbuilt];
  return {
    project: basename(repo.home),
    agents: config.agents.map(({ name, role }) => ({ name, role })),
    changes,
    tasks,
    plans,
    proposals,
    decisions,
    running: runningIn(state),
    idle: driven
      .filter(({ holder, clone }) => holder && clone === found.clone && !isHolderAlive(repo, holder))
      .map(({ id }) => id),
    warnings: await findWarnings(context, found),
  };
}
