import { type Change, commitsOf, type Finding } from "../model/change/change.ts";
import { isPrefixOf } from "../model/ids.ts";
import { findChange, type State } from "../model/state.ts";
import type { ChangeStory } from "../model/story.ts";
import { findStoryById, searchJournal } from "../store/stories.ts";
import { CollabError, usageError } from "../system/errors.ts";
import type { Context } from "./context.ts";
import { changesIn } from "./handoff/whereabouts.ts";
import type { Survey } from "./survey.ts";

export interface Wanted {
  /** Completes "there is no change ...". */
  described: string;
  test(change: Change): boolean;
}

/** The open change that was named, or else the obvious one among those that fit. */
export function pickChange(context: Context, found: Survey, typed: string | undefined, wanted: Wanted): Change {
  if (typed) return requireOpenChange(found.state, typed);
  const fitting = nearest(context, found, found.state.changes.filter(wanted.test));
  if (fitting.length === 0)
    throw new CollabError(`there is no change ${wanted.described}`, { hint: "see `gitcollab status`" });
  return theOnly(fitting, `${fitting.length} changes are ${wanted.described}`);
}

/** Those in the caller's worktree if there are any. An agent never means another agent's change unless it names it. */
export function nearest({ caller }: Context, found: Survey, changes: Change[]): Change[] {
  const here = found.here ? changesIn(found, found.here).filter((change) => changes.includes(change)) : [];
  if (here.length > 0) return here;
  return changes.filter(
    (change) => caller.kind === "person" || (change.clone === found.clone && change.writers.includes(caller.name)),
  );
}

export function findOpenChange(state: State, typed: string): Change | undefined {
  const matching = state.changes.filter((change) => isNamedBy(typed, change));
  return matching.length > 0 ? theOnly(matching, `${typed} names ${matching.length} changes`) : undefined;
}

function requireOpenChange(state: State, typed: string): Change {
  const change = findOpenChange(state, typed);
  if (change) return change;
  const settled = state.settled.findLast(({ id }) => isPrefixOf(typed, id));
  throw new CollabError(settled ? `${settled.id} is ${settled.outcome} already` : `no open change is named ${typed}`, {
    hint: "`gitcollab status` lists the open changes, and `gitcollab log` all of them",
  });
}

/** A change, open or closed, with its events: by its id, or by one of its commits or findings. */
export async function requireStory({ repo }: Context, state: State, typed: string): Promise<ChangeStory> {
  const recent = [...state.changes, ...state.settled].filter(({ id }) => isPrefixOf(typed, id));
  const mentions = async () => {
    const word = typed.trim().toLowerCase().replace(/^c-/, "");
    const entries = await searchJournal(repo, [
      `"change":"c-${word}`,
      `"commit":"${word}`,
      `"id":"${word.replace(/^(f-)?/, "f-")}`,
    ]);
    const ids = [...new Set(entries.flatMap((entry) => ("change" in entry ? entry.change : [])))];
    const byId = ids.filter((id) => isPrefixOf(typed, id));
    return byId.length > 0 ? byId : ids.slice(0, typed.length >= 7 ? 1 : undefined);
  };
  const ids = recent.length > 0 ? recent.map(({ id }) => id) : await mentions();
  if (ids.length > 1)
    throw usageError(`${typed} names ${ids.length} changes`, `name one of them: ${ids.slice(0, 10).join(", ")}`);
  const story = ids[0] ? await findStoryById(repo, (id) => id === ids[0]) : undefined;
  if (story?.kind === "change") return story;
  throw new CollabError(`no change is named ${typed}`, { hint: "`gitcollab log` lists the changes" });
}

export async function loadChange(context: Context, state: State, id: string): Promise<Change> {
  return findChange(state, id) ?? (await requireStory(context, state, id)).change;
}

export function pickFinding(state: State, typed: string): { change: Change; finding: Finding } {
  const matching = state.changes.flatMap((change) =>
    change.findings.filter(({ id }) => isPrefixOf(typed, id)).map((finding) => ({ change, finding })),
  );
  const [only, other] = matching;
  if (!only)
    throw new CollabError(`no open change has a finding ${typed}`, { hint: "`gitcollab show` lists the findings" });
  if (!other) return only;
  throw usageError(
    `${typed} names ${matching.length} findings`,
    `name one of them: ${matching.map(({ finding }) => finding.id).join(", ")}`,
  );
}

function isNamedBy(typed: string, change: Change): boolean {
  return (
    isPrefixOf(typed, change.id) ||
    (typed.length >= 7 && commitsOf(change).some((commit) => commit.startsWith(typed.toLowerCase())))
  );
}

function theOnly(changes: Change[], problem: string): Change {
  if (changes.length === 1 && changes[0]) return changes[0];
  throw usageError(
    problem,
    `name one of them: ${changes
      .slice(0, 10)
      .map(({ id, title }) => `${id} (${title})`)
      .join(", ")}`,
  );
}
