import { setTimeout as sleep } from "node:timers/promises";
import { readRef } from "../../git/refs.ts";
import type { Remote } from "../../git/remote.ts";
import type { Repo } from "../../git/repo.ts";
import { isHeldForVisit } from "../../model/change/fold-remote.ts";
import { SYSTEM } from "../../model/config.ts";
import type { State } from "../../model/state.ts";
import { isChangeEvent } from "../../model/story.ts";
import { cloneIdOf } from "../../store/clone.ts";
import { readJournalTip } from "../../store/journal.ts";
import { becomeHolder, openJournalBell } from "../../store/liveness.ts";
import { remoteRefs } from "../../store/shared.ts";
import type { Bell } from "../../system/bell.ts";
import { steadyMs } from "../../system/clock.ts";
import { explain, messageOf } from "../../system/errors.ts";
import { syncText } from "../../views/sync/report.ts";
import { addFailure, type Claim, runAttempt } from "../attempt.ts";
import { type Context, contextFor } from "../context.ts";
import { decideAndDispatch } from "../dispatch.ts";
import { notifyPerson } from "../notify.ts";
import { checksJob } from "../review/checks-job.ts";
import { reviewJob } from "../review/review-job.ts";
import { type Transaction, transact } from "../transact.ts";
import { chooseRemote, hasConsent } from "./remote.ts";
import { claimOffered } from "./stand-in.ts";
import { askConsent, exchange, fetchOnly } from "./sync.ts";

const DEFAULT_EVERY_MS = 30_000;
const FAREWELL_MS = 10_000;

/** Syncs, and reviews what other clones cannot, until `context.signal` aborts. `every` is in milliseconds. */
export async function watchRemote(started: Context, options: { remote?: string; every?: number }): Promise<void> {
  const { repo, signal } = started;
  const remote = await chooseRemote(started, options.remote);
  if (!hasConsent(started, remote))
    await askConsent(started, remote, await fetchOnly(started, remote), { always: true });
  const holder = becomeHolder(repo);
  const bell = openJournalBell(repo);
  // A job stays here after it has ended, for as long as a pushed state can still show its claim.
  const jobs = new Map<string, Promise<void>>();
  const progress = withoutRepeats(started.progress);
  try {
    while (!signal.aborted) {
      const context = { ...contextFor(started, repo), progress };
      const isWell = await warnOnFailure(context, async () => {
        // A claim counts only once the remote has it, so jobs start from the state that was just pushed.
        const held = heldBy(await syncAndTell(context, remote), holder.id);
        for (const [id, job] of jobs)
          if (!held.some(({ attempt }) => attempt.id === id)) void job.then(() => jobs.delete(id));
        for (const claim of held) if (!jobs.has(claim.attempt.id)) jobs.set(claim.attempt.id, runClaim(context, claim));
        await decideAndDispatch(context, (tx) => takeWork(context, tx, holder.id));
      });
      await untilDue(context, remote, isWell ? bell : undefined, options.every ?? DEFAULT_EVERY_MS);
    }
  } finally {
    bell.close();
    await Promise.all(jobs.values());
    await handBack({ ...started, signal: AbortSignal.timeout(FAREWELL_MS) }, remote, holder.id).finally(holder.release);
  }
}

/** A remote that is out of reach ends no watch. */
async function warnOnFailure({ signal, progress }: Context, work: () => Promise<void>): Promise<boolean> {
  try {
    await work();
    return true;
  } catch (thrown) {
    const error = explain(thrown);
    if (!error && !signal.aborted) throw thrown;
    if (error && !signal.aborted) progress(`warning: ${error.message}\nhint: ${error.hint ?? "it is tried again"}`);
    return false;
  }
}

async function syncAndTell(context: Context, remote: Remote): Promise<State> {
  const report = await exchange(context, remote);
  const { received, lost, refused, notes, state } = report;
  if (lost.length + refused.size + notes.length > 0) context.progress(syncText(report));
  const clone = cloneIdOf(context.repo);
  const changes = state.changes.filter(
    (change) => change.clone === clone && change.attempts.length === 0 && !isHeldForVisit(change),
  );
  await notifyPerson(context, { state: { ...state, changes }, events: received.filter(isChangeEvent) }, new Map());
  return state;
}

function runClaim(context: Context, { attempt, change }: Claim): Promise<void> {
  return runAttempt(context, attempt, change, (run) =>
    (attempt.job === "checks" ? checksJob : reviewJob)(context, run),
  ).catch((error) => context.progress(`${change.id}: ${messageOf(error)}`));
}

async function takeWork(context: Context, tx: Transaction, holder: string): Promise<void> {
  for (const change of tx.state.changes) {
    if (change.clone === tx.clone && isHeldForVisit(change)) tx.add({ type: "resumed", by: SYSTEM, change: change.id });
  }
  await claimOffered(context, tx, holder);
}

function heldBy(state: State, holder: string): Claim[] {
  return state.changes.flatMap((change) =>
    change.attempts.filter((attempt) => attempt.holder === holder).map((attempt) => ({ attempt, change })),
  );
}

/** A remote cannot ring, so it is asked at intervals. Events made here go at once. */
async function untilDue({ repo, signal }: Context, remote: Remote, bell: Bell | undefined, ms: number): Promise<void> {
  const due = steadyMs() + ms;
  if (!bell) return sleep(ms, undefined, { signal }).catch(() => {});
  while (!signal.aborted && steadyMs() < due) {
    if (await hasUnsent(repo, remote)) return;
    await bell.next(Math.max(0, due - steadyMs()), signal);
  }
}

/** Lets another machine take over at once, and not at the end of the claim's term. */
async function handBack(context: Context, remote: Remote, holder: string): Promise<void> {
  await transact(context, (tx) => {
    for (const { attempt } of heldBy(tx.state, holder))
      addFailure(tx, attempt, { cause: "died", error: "its machine stopped watching" });
  });
  if (!(await hasUnsent(context.repo, remote))) return;
  await exchange(context, remote).catch((error) => context.progress(`warning: ${messageOf(error)}`));
}

async function hasUnsent(repo: Repo, remote: Remote): Promise<boolean> {
  return (await readJournalTip(repo)) !== (await readRef(repo, remoteRefs(remote.name).shared));
}

function withoutRepeats(progress: Context["progress"]): Context["progress"] {
  let recent: string[] = [];
  return (text) => {
    if (!recent.includes(text)) progress(text);
    recent = [text, ...recent.filter((each) => each !== text)].slice(0, 100);
  };
}
