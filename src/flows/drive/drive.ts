import { type Change, lastRound, writerOf } from "../../model/change/change.ts";
import { nextStep } from "../../model/change/next-step.ts";
import { phaseOf } from "../../model/change/phase.ts";
import { SYSTEM } from "../../model/config.ts";
import { findChange } from "../../model/state.ts";
import { becomeHolder } from "../../store/liveness.ts";
import { loadState } from "../../store/snapshot.ts";
import { CollabError, withHint } from "../../system/errors.ts";
import { roundResultText } from "../../views/story.ts";
import { claim, runAttempt } from "../attempt.ts";
import type { Context } from "../context.ts";
import { decideAndDispatch, dispatch } from "../dispatch.ts";
import { type Narrator, narrator } from "../narrator.ts";
import { loadChange } from "../pick.ts";
import type { Survey } from "../survey.ts";
import { type Transaction, transact } from "../transact.ts";
import { awaitChange } from "../wait.ts";
import { askPerson } from "./ask.ts";
import { buildJob } from "./build-job.ts";
import { commitTurn } from "./commit-turn.ts";
import { chooseSeat } from "./seat.ts";

type Begin = (tx: Transaction, found: Survey, holder: string) => Promise<Change>;

/** Drives the change that `begin` opens or takes over, until it is approved or something must be asked. */
export async function drive(context: Context, begin: Begin): Promise<Change> {
  const holder = becomeHolder(context.repo);
  try {
    const { id } = await decideAndDispatch(context, (tx, found) => begin(tx, found, holder.id));
    const narrate = narrator(context);
    for (let goesOn = true; goesOn && !context.signal.aborted; ) {
      const change = await loadChange(context, await loadState(context.repo), id);
      // A run that slept past its heartbeat may wake to find that it has been resumed elsewhere.
      if (change.drive?.holder !== holder.id) throw new CollabError(`another run has taken over ${id}`);
      goesOn = await takeStep(context, change, holder.id, narrate).catch((error) => endAfter(context, id, error));
    }
    const { state } = context.signal.aborted ? await stopInterrupted(context, id) : await dispatch(context);
    return await loadChange(context, state, id);
  } finally {
    holder.release();
  }
}

/** Ends the change's running attempts. It goes on with `resume`. */
export function addStop(tx: Transaction, change: Change, text: string): void {
  tx.add({ type: "paused", change: change.id, reason: "stopped", text });
}

/** False when the run is over. */
async function takeStep(context: Context, change: Change, holder: string, narrate: Narrator): Promise<boolean> {
  const { prompter, caller } = context;
  const step = nextStep(change);
  switch (step.do) {
    case "finish":
      return false;
    case "commit":
      await commitTurn(context, change, step.message);
      return true;
    case "build":
      await build(context, change.id, holder, narrate);
      return true;
    case "wait": {
      const judged = await awaitChange(context, change.id, { narrate, isOver: (now) => nextStep(now).do !== "wait" });
      const round = lastRound(judged);
      if (round?.verdicts.length) context.progress(roundResultText(judged, round));
      return true;
    }
    case "ask":
      // An agent's shell can have a terminal too.
      return prompter && caller.kind === "person" ? askPerson(context, prompter, change) : false;
  }
}

async function build(context: Context, id: string, holder: string, narrate: Narrator): Promise<void> {
  const claimed = await decideAndDispatch(context, async (tx, found) => {
    const change = findChange(tx.state, id);
    if (change?.drive?.holder !== holder || nextStep(change).do !== "build") return undefined;
    if (!change.unfinished) await moveIfTaken(context, tx, found, change);
    const attempt = claim(context, tx, change, { job: "build", agent: writerOf(change), holder });
    return attempt && { change, attempt };
  });
  if (!claimed) return;
  const { attempt, change } = claimed;
  const done = new AbortController();
  const isOver = (now: Change) => !now.attempts.some((each) => each.id === attempt.id);
  const following = awaitChange({ ...context, signal: done.signal }, id, { narrate, passive: true, isOver });
  await runAttempt(context, attempt, change, (run) => buildJob(context, run)).finally(() => done.abort());
  await following;
}

/** Someone may have begun to work in the driver's worktree while the change was in review. */
async function moveIfTaken(context: Context, tx: Transaction, found: Survey, change: Change): Promise<void> {
  const { id, drive, reviewers, finalReviewers, maxRounds } = change;
  const seat = await chooseSeat(context, found, change, writerOf(change));
  if (drive && seat.branch !== drive.branch)
    tx.add({ type: "run", by: SYSTEM, change: id, ...drive, ...seat, reviewers, finalReviewers, maxRounds });
}

/** Records why a step failed, so that `status` shows it and a person who has walked away is told. */
async function endAfter(context: Context, id: string, error: unknown): Promise<false> {
  if (context.signal.aborted) return false;
  await transact(context, (tx) => {
    const change = findChange(tx.state, id);
    if (!(error instanceof CollabError) || !change || change.hold) throw error;
    tx.add({ type: "paused", by: SYSTEM, change: id, reason: "setup", text: withHint(error) });
  });
  return false;
}

function stopInterrupted(context: Context, id: string): Promise<Transaction> {
  return transact(context, (tx) => {
    const change = findChange(tx.state, id);
    if (change && !change.hold && phaseOf(change) !== "approved") addStop(tx, change, "the run was interrupted");
    return tx;
  });
}
