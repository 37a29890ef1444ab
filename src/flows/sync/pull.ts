import { readRef, swapRef } from "../../git/refs.ts";
import { fetchRefs, type Remote } from "../../git/remote.ts";
import { replayCommits } from "../../git/replay.ts";
import type { Entry, Event } from "../../model/events/event.ts";
import { applyEvent, fold, type State } from "../../model/state.ts";
import { cloneIdOf } from "../../store/clone.ts";
import { type Divergence, findDivergence } from "../../store/divergence.ts";
import { entriesOf, JOURNAL_REF, readJournalTip } from "../../store/journal.ts";
import { ringJournalBell } from "../../store/liveness.ts";
import { NOTES_REF } from "../../store/notes.ts";
import { mergeNotes } from "../../store/notes-merge.ts";
import { BRANCH_FOLDER, remoteRefs } from "../../store/shared.ts";
import { loadSharedState, saveSharedSnapshot, saveSnapshot } from "../../store/snapshot.ts";
import { CollabError } from "../../system/errors.ts";
import type { Context } from "../context.ts";
import { mendNotes } from "../transact.ts";

/** The local journal once it is the remote's with the unpublished entries on top. */
export interface Pulled {
  remoteTip: string | undefined;
  tip: string | undefined;
  state: State;
  received: Entry[];
  unpublished: Entry[];
  /** Unpublished events that no longer apply, now that the remote's come first. */
  lost: { event: Event; reason: string }[];
}

/** Fetches, and replays as `git pull --rebase` would. `rejoin` takes the remote's journal whatever became of it. */
export async function pull(context: Context, remote: Remote, rejoin = false): Promise<Pulled> {
  const { repo } = context;
  const refs = remoteRefs(remote.name);
  // A pattern, since git fails on a plain name that the remote lacks.
  await fetchRefs(context, remote, [
    `+${JOURNAL_REF}*:${refs.journal}*`,
    `+${NOTES_REF}*:${refs.notes}*`,
    `+${BRANCH_FOLDER}k-*:${refs.branches}k-*`,
  ]).catch((error) => {
    if (!(error instanceof CollabError)) throw error;
    throw new CollabError(error.message, { hint: "nothing is lost: work goes on here, and a later sync catches up" });
  });
  const [remoteTip, shared, notes] = await Promise.all(
    [refs.journal, refs.shared, refs.notes].map((ref) => readRef(repo, ref)),
  );
  let pulled: Pulled | undefined;
  while (!pulled) pulled = await tryReplay(context, remote, remoteTip, rejoin ? undefined : shared, rejoin);
  if (remoteTip !== shared) await markShared(context, remote, remoteTip);
  if (notes) await mergeNotes(repo, notes, context.now());
  await mendNotes(context);
  if (pulled.received.length > 0) ringJournalBell(repo);
  return pulled;
}

export async function markShared({ repo }: Context, remote: Remote, tip: string | undefined): Promise<void> {
  const { shared } = remoteRefs(remote.name);
  const before = await readRef(repo, shared);
  // Git deletes a ref that is set to zeros.
  if (before !== tip) await swapRef(repo, shared, before, tip ?? "0".repeat(before?.length ?? 0));
}

/** Nothing when a local writer came first. */
async function tryReplay(
  context: Context,
  remote: Remote,
  remoteTip: string | undefined,
  shared: string | undefined,
  rejoin: boolean,
): Promise<Pulled | undefined> {
  const { repo } = context;
  const local = await readJournalTip(repo);
  const found = requireSound(remote, await findDivergence(repo, { local, remote: remoteTip, shared }));
  const [state, remoteEntries, unpublished] = await Promise.all([
    loadSharedState(repo, found.since),
    entriesOf(found.remote),
    entriesOf(found.unpublished),
  ]);
  const incoming = new Set(found.incoming);
  const received = remoteEntries.filter((_, index) => incoming.has(found.remote[index] as never));
  if (!rejoin) refuseImpostor(context, remote, received);
  fold(state, remoteEntries);
  if (remoteTip !== found.since) saveSharedSnapshot(repo, { tip: remoteTip, state });
  const lost = foldNotingLost(state, unpublished);

  const commits = found.unpublished.map(({ commit }) => commit);
  const tip = found.isOnTop || !remoteTip ? local : await replayCommits(repo, commits, remoteTip, context.now());
  if (tip && tip !== local) {
    if (!(await swapRef(repo, JOURNAL_REF, local, tip))) return undefined;
    saveSnapshot(repo, { tip, state });
  }
  return { remoteTip, tip, state, received, unpublished, lost };
}

function foldNotingLost(state: State, entries: Entry[]): Pulled["lost"] {
  return entries.flatMap((event) => {
    const reason = event.type === "unreadable" ? undefined : applyEvent(state, event);
    if (event.type === "unreadable") state.skipped.unreadable++;
    else if (reason) {
      state.skipped.lost++;
      return [{ event, reason }];
    }
    return [];
  });
}

function requireSound({ name }: Remote, found: Divergence | "rewritten" | "branched"): Divergence {
  if (found === "branched") {
    throw new CollabError(`the journal here or on ${name} has a merge in it, so its events have no one order`, {
      hint: `find it with \`git log --merges ${JOURNAL_REF} ${remoteRefs(name).journal}\`, and move that journal back to before it`,
    });
  }
  if (found !== "rewritten") return found;
  throw new CollabError(`the journal on ${name} was rewritten or deleted since the last sync, so it was not taken`, {
    hint: `compare \`git log ${remoteRefs(name).journal}\` with yours; \`gitcollab sync --rejoin\` then takes it, and adds every event that it lacks`,
  });
}

/** A clone runs the handoffs that bear its name, so it takes none from elsewhere. */
function refuseImpostor({ repo }: Context, { name }: Remote, received: Entry[]): void {
  const clone = cloneIdOf(repo);
  if (!received.some((entry) => entry.type !== "unreadable" && entry.clone === clone)) return;
  throw new CollabError(`${name} has events in this clone's name, ${clone}, that were not made here`, {
    hint: "in a copy of another clone, delete `collab-clone` in the git dir; in a clone restored from a backup, run `gitcollab sync --rejoin`",
  });
}
