import type { Context } from "../../flows/context.ts";
import type { State } from "../../model/state.ts";
import { claimOf } from "../../model/task.ts";
import { transcriptReader } from "../../store/transcripts.ts";
import { activityText, type Speaker } from "../../views/activity.ts";
import { toPlain } from "../../views/style.ts";
import { take, takeLimit } from "./query.ts";
import type { Query } from "./reads.ts";

/** A turn or a run of the checks that is under way. Its id names its transcript. */
export interface Running extends Speaker {
  id: string;
  holder?: string;
  /** The id of what it works on. */
  about?: string;
}

export function runningIn({ changes, plans, talk }: State): Running[] {
  return [
    ...changes.flatMap(({ attempts }) => attempts.map((attempt) => ({ ...attempt, about: attempt.change }))),
    ...plans.flatMap(({ id, turn, architect }) =>
      turn ? { ...turn, job: turn.agent === architect ? "plan" : "debate", about: id } : [],
    ),
    ...talk.wakes.map(({ id, at, agent, holder }) => ({ id, at, agent, holder, job: "chat" })),
  ];
}

/** The processes whose death would change what the page shows. */
export function holdersIn(state: State): string[] {
  const drives = state.changes.flatMap(({ drive }) => drive ?? []);
  const claims = state.tasks.flatMap((task) => claimOf(task) ?? []);
  return [...runningIn(state), ...drives, ...state.plans, ...claims].flatMap(({ holder }) => holder ?? []);
}

/** The end of one transcript, in the words of `show`. */
export function readActivity({ repo }: Context, query: Query): string[] {
  const lines = transcriptReader(repo, take(query, "id", "id"))().slice(-takeLimit(query));
  return lines.map((line) => toPlain(activityText("", line)).trim());
}
