import { setTimeout as sleep } from "node:timers/promises";
import { readRef } from "../../git/refs.ts";
import type { Remote } from "../../git/remote.ts";
import type { Repo } from "../../git/repo.ts";
import { isHeldForVisit } from "../../model/change/fold-remote.ts";
import { SYSTEM } from "../../model/config.ts";
import type { State } from "../../model/state.ts";
import { readJournalTip } from "../../store/journal.ts";
import { becomeHolder, openJournalBell } from "../../store/liveness.ts";
import { remoteRefs } from "../../store/shared.ts";
import type { Bell } from "../../system/bell.ts";
import { CollabError, explain, messageOf } from "../../system/errors.ts";
import { syncText } from "../../views/sync/report.ts";
import { addFailure, runAttempt } from "../attempt.ts";
import { type Context, contextFor } from "../context.ts";
import { decideAndDispatch } from "../dispatch.ts";
import { checksJob } from "../review/checks-job.ts";
import { reviewJob } from "../review/review-job.ts";
import { type Transaction, transact } from "../transact.ts";
import { chooseRemote, hasConsent } from "./remote.ts";
import { type Claim, claimOffered } from "./stand-in.ts";
import { askConsent, exchange, fetchOnly } from "./sync.ts";

const DEFAULT_EVERY_MS = 30_000;
const FAREWELL_MS = 10_000;

/** Syncs, and reviews what other clones cannot, until `context.signal` aborts. `every` is in milliseconds. */
export async function watchRemote(started: Context, options: { remote?: string; every?: number }): Promise<void> {
  if (started.caller.kind !== "person")
    throw new CollabError("only the person can have this machine run other clones' code", {
      hint: "ask the person to run it in their own checkout",
    });
  const { repo, signal } = started;
  const remote = await chooseRemote(started, options.remote);
  if (!hasConsent(started, remote))
    await askConsent(started, remote, await fetchOnly(started, remote), { always: true });
  const holder = becomeHolder(repo);
  const bell = openJournalBell(repo);
  const running = new Map<string, Promise<void>>();
  const tell = withoutRepeats(started.progress);
  let lastError = "";
  try {
    while (!signal.aborted) {
      const context = { ...contextFor(started, repo), progress: tell };
      try {
        // A claim counts only once the remote has it, so what is started comes from a state that was just pushed.
        for (const { attempt, change } of heldBy(await syncAndTell(context, remote), holder.id)) {
          if (running.has(attempt.id)) continue;
          started.progress(
            `${change.id}: ${attempt.job === "checks" ? "the checks start" : `${attempt.agent} reviews`}`,
          );
          const job = runAttempt(context, attempt, change, (run) =>
            (attempt.job === "checks" ? checksJob : reviewJob)(context, run),
          ).catch((error) => started.progress(`${change.id}: ${messageOf(error)}`));
          running.set(
            attempt.id,
            job.finally(() => running.delete(attempt.id)),
          );
        }
        await decideAndDispatch(context, (tx) => takeWork(context, tx, holder.id));
        lastError = "";
      } catch (error) {
        if (signal.aborted) break;
        if (!explain(error)) throw error;
        if (messageOf(error) !== lastError)
          started.progress(`warning: ${messageOf(error)}\nhint: ${explain(error)?.hint ?? "it is tried again"}`);
        lastError = messageOf(error);
      }
      await untilDue(context, remote, lastError ? undefined : bell, options.every ?? DEFAULT_EVERY_MS);
    }
  } finally {
    bell.close();
    await Promise.all(running.values());
    await handBack({ ...started, signal: AbortSignal.timeout(FAREWELL_MS) }, remote, holder.id).finally(holder.release);
  }
}

async function syncAndTell(context: Context, remote: Remote): Promise<State> {
  const report = await exchange(context, remote);
  const hasNews = report.received.length + report.lost.length + report.refused.size + report.notes.length > 0;
  if (hasNews) context.progress(syncText(report));
  return report.state;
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
  const due = performance.now() + ms;
  if (!bell) return sleep(ms, undefined, { signal }).catch(() => {});
  while (!signal.aborted && performance.now() < due) {
    if (await hasUnsent(repo, remote)) return;
    await bell.next(Math.max(0, due - performance.now()), signal);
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
