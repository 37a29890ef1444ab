import { setTimeout as sleep } from "node:timers/promises";
import { readRef } from "../../git/refs.ts";
import { pushRefs, type RefUpdate, type Remote } from "../../git/remote.ts";
import { localPath } from "../../git/repo.ts";
import { JOURNAL_REF } from "../../store/journal.ts";
import { NOTES_REF, renewNotes } from "../../store/notes.ts";
import { remoteRefs, saveConsent } from "../../store/shared.ts";
import { saveSharedSnapshot } from "../../store/snapshot.ts";
import { CollabError, usageError } from "../../system/errors.ts";
import { withLock } from "../../system/lock.ts";
import { leavingText, lostText, type SyncReport } from "../../views/sync/report.ts";
import type { Context } from "../context.ts";
import { planBranches } from "./branches.ts";
import { markShared, type Pulled, pull } from "./pull.ts";

const MAX_TRIES = 12;

/** Takes what the remote has, and sends nothing. */
export function fetchOnly(context: Context, remote: Remote, rejoin = false): Promise<Pulled> {
  return alone(context, () => pull(context, remote, rejoin));
}

/** Says what would leave, and asks. False where there is nothing to send, and so nothing to ask yet. */
export async function askConsent(
  context: Context,
  remote: Remote,
  pulled: Pulled,
  { yes, always }: { yes?: boolean; always?: boolean },
): Promise<boolean> {
  const { prompter } = context;
  const { updates } = await planBranches(context, remote, pulled.state);
  if (!yes && !always && pulled.unpublished.length + updates.length === 0) return false;
  context.progress(`${leavingText(remote, pulled.unpublished.length, updates)}\n`);
  if (!yes && !prompter)
    throw usageError(
      "nothing was sent, since there is no terminal to confirm in",
      `run \`gitcollab sync ${remote.name} --yes\``,
    );
  if (!yes && !(await prompter?.confirm("Publish?", false))) throw new CollabError("nothing was sent");
  saveConsent(context.repo, remote);
  return true;
}

/** Pulls and pushes until the remote has taken this clone's events on top of its own. */
export function exchange(context: Context, remote: Remote, rejoin = false): Promise<SyncReport> {
  return alone(context, async () => {
    let pulled = await pull(context, remote, rejoin);
    if (pulled.unpublished.length > 0) await renewNotes(context.repo, context.now());
    const { updates, notes } = await planBranches(context, remote, pulled.state);
    // Branches go first, so that whoever reads of a handoff can fetch its commit.
    const refusedBranches = await pushRefs(context, remote, updates, { hooks: true });
    let received = pulled.received;
    for (let tries = 1, last = ""; ; tries++) {
      const record = await recordUpdates(context, remote, pulled);
      const refused = await pushRefs(context, remote, record.updates, { hooks: false });
      if (!refused.has(JOURNAL_REF) && pulled.tip !== pulled.remoteTip) {
        saveSharedSnapshot(context.repo, pulled);
        await markShared(context, remote, pulled.tip);
      }
      if (refused.size === 0) {
        const { unpublished, lost, state } = pulled;
        const branches = updates.filter(({ ref }) => !refusedBranches.has(ref));
        return { remote, received, sent: unpublished, lost, state, branches, refused: refusedBranches, notes };
      }
      // Only a race is worth another try, and a race moves the remote.
      if (tries === MAX_TRIES || record.seen === last) throw pushRefused(context, remote, pulled, refused);
      last = record.seen;
      await sleep(Math.random() * 50 * tries, undefined, { signal: context.signal });
      const next = await pull(context, remote);
      received = [...received, ...next.received];
      pulled = withDelivered(pulled, next);
    }
  });
}

async function recordUpdates({ repo }: Context, remote: Remote, { tip, remoteTip }: Pulled) {
  const [notes, remoteNotes] = await Promise.all([
    readRef(repo, NOTES_REF),
    readRef(repo, remoteRefs(remote.name).notes),
  ]);
  const updates: RefUpdate[] = [
    ...(tip !== remoteTip ? [{ ref: JOURNAL_REF, to: tip }] : []),
    ...(notes && notes !== remoteNotes ? [{ ref: NOTES_REF, to: notes }] : []),
  ];
  return { updates, seen: `${remoteTip} ${remoteNotes}` };
}

/** Events that arrived although their push seemed to fail, in part or whole, are still this sync's to report. */
function withDelivered(before: Pulled, now: Pulled): Pulled {
  const pending = new Set(now.unpublished.map(({ id }) => id));
  return {
    ...now,
    unpublished: [...before.unpublished.filter(({ id }) => !pending.has(id)), ...now.unpublished],
    lost: [...before.lost.filter(({ event }) => !pending.has(event.id)), ...now.lost],
  };
}

function pushRefused(context: Context, remote: Remote, { lost }: Pulled, refused: Map<string, string>): CollabError {
  if (lost.length > 0) context.progress(lostText(lost));
  const [reason] = refused.values();
  return new CollabError(`${remote.name} did not take ${[...refused.keys()].join(" or ")}: ${reason}`, {
    hint: "nothing is lost, and a later sync sends it; `gitcollab sync --pull` only reads",
  });
}

function alone<T>({ repo, signal }: Context, work: () => Promise<T>): Promise<T> {
  return withLock(localPath(repo, "locks", "sync"), work, { signal });
}
