import { existsSync } from "node:fs";
import { localPath } from "../git/repo.ts";
import { phaseOf } from "../model/change/phase.ts";
import type { Draft, Event, EventOf } from "../model/events/event.ts";
import { randomId } from "../model/ids.ts";
import { applyEvent, type State } from "../model/state.ts";
import { cloneIdOf } from "../store/clone.ts";
import { appendEvents } from "../store/journal.ts";
import { keepPromised, promiseToKeep } from "../store/keep.ts";
import { ringJournalBell } from "../store/liveness.ts";
import { prepareNotes, restoreNotes } from "../store/notes.ts";
import { loadSnapshot, saveSnapshot } from "../store/snapshot.ts";
import { CollabError, messageOf } from "../system/errors.ts";
import { withLock } from "../system/lock.ts";
import type { Context } from "./context.ts";
import { notifyPerson } from "./notify.ts";
import { withoutSecrets } from "./secrets.ts";

export interface Transaction {
  /** The current state, with the events that were added so far applied to it. */
  state: State;
  clone: string;
  events: Event[];
  /** `by` is the caller unless the draft says otherwise. Throws where the event does not apply. */
  add<D extends Draft>(draft: D): EventOf<D["type"]>;
}

type Decide<T> = (tx: Transaction) => T | Promise<T>;

/**
 * Reads the state, lets `decide` add events, and stores all of them or none. When another writer came first, `decide`
 * runs again on the newer state, so it must do nothing that cannot be repeated.
 */
export async function transact<T>(context: Context, decide: Decide<T>): Promise<T> {
  // Compare-and-swap alone keeps writers safe. The lock only makes those who collide queue up, which is quicker.
  const lock = localPath(context.repo, "locks", "journal");
  const queued = async () => {
    for (;;) {
      const stored = await tryOnce(context, decide);
      if (stored) return stored;
    }
  };
  const first = existsSync(`${lock}.lock`) ? undefined : await tryOnce(context, decide);
  const { result, finish } = first ?? (await withLock(lock, queued, { staleMs: 3000 }));
  await finish();
  return result;
}

/** What `transact` would give, with nothing stored. */
export async function rehearse<T>(context: Context, decide: Decide<T>): Promise<T> {
  return decide(begin(context, (await loadSnapshot(context.repo)).state));
}

/** A note that cannot be written now is restored by the next command, so it fails nothing. */
export async function mendNotes(context: Context): Promise<void> {
  await restoreNotes(context.repo, context.now()).catch(warnOfNotes(context));
}

function warnOfNotes({ progress }: Context): (error: unknown) => void {
  return (error) => progress(`warning: the git notes are behind the journal: ${messageOf(error)}`);
}

async function tryOnce<T>(
  context: Context,
  decide: Decide<T>,
): Promise<{ result: T; finish(): Promise<void> } | undefined> {
  const { repo } = context;
  const { tip, state } = await loadSnapshot(repo);
  const before = new Map(context.config.notify ? state.changes.map((change) => [change.id, phaseOf(change)]) : []);
  const tx = begin(context, state);
  const result = await decide(tx);
  if (tx.events.length === 0) return { result, finish: async () => {} };
  for (const event of tx.events)
    if (event.type === "handoff" || event.type === "moved") promiseToKeep(repo, event.commit);
  const appending = appendEvents(repo, tip, tx.events);
  const addNotes = prepareNotes(repo, tip, tx.events);
  const next = await appending;
  if (!next) return undefined;
  saveSnapshot(repo, { tip: next, state });
  const finish = async () => {
    await addNotes(next, context.now()).catch(warnOfNotes(context));
    ringJournalBell(repo);
    // A worker starts its reviewers first.
    if (context.surface !== "hook") await keepPromised(repo);
    await notifyPerson(context, tx, before);
  };
  return { result, finish };
}

function begin(context: Context, state: State): Transaction {
  const { caller } = context;
  const clone = cloneIdOf(context.repo);
  const events: Event[] = [];
  const clean = withoutSecrets(context);
  return {
    state,
    clone,
    events,
    add<D extends Draft>(draft: D) {
      const { id = randomId("e", 12), type, by = caller.name, ...body } = draft;
      const via = caller.kind === "person" && by === caller.name ? caller.via : undefined;
      const event = clean({
        v: 1,
        id,
        type,
        at: context.now().toISOString(),
        by,
        clone,
        via,
        ...body,
      }) as unknown as Event;
      // The state gets a copy, since later events change it in place.
      const objection = applyEvent(state, JSON.parse(JSON.stringify(event)));
      if (objection) throw new CollabError(`this cannot be done now: ${objection}`, { hint: "see `gitcollab status`" });
      events.push(event);
      return event as EventOf<D["type"]>;
    },
  };
}
