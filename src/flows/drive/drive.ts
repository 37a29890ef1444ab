import { type Attempt, type Change, lastRound, writerOf } from "../../model/change/change.ts";
import { nextStep } from "../../model/change/next-step.ts";
import { phaseOf } from "../../model/change/phase.ts";
import { findChange } from "../../model/state.ts";
import { becomeHolder } from "../../store/liveness.ts";
import { loadState } from "../../store/snapshot.ts";
import { roundResultText } from "../../views/story.ts";
import { claim, runAttempt } from "../attempt.ts";
import type { Context, Prompter } from "../context.ts";
import { decideAndDispatch } from "../dispatch.ts";
import { type Narrator, narrator } from "../narrator.ts";
import { loadChange } from "../pick.ts";
import { askForRuling, rule, stuckFindings } from "../rule.ts";
import type { Survey } from "../survey.ts";
import { type Transaction, transact } from "../transact.ts";
import { awaitChange } from "../wait.ts";
import { buildJob } from "./build-job.ts";
import { commitTurn } from "./commit-turn.ts";

type Begin = (tx: Transaction, found: Survey, holder: string) => Promise<Change>;

/** Drives the change that `begin` opens or takes over, until it is approved or something must be asked. */
export async function drive(context: Context, begin: Begin): Promise<Change> {
  const holder = becomeHolder(context.repo);
  try {
    const { id } = await decideAndDispatch(context, (tx, found) => begin(tx, found, holder.id));
    const narrate = narrator(context);
    for (;;) {
      const change = await loadChange(context, await loadState(context.repo), id);
      if (context.signal.aborted) return await stopAndGive(context, id, "the run was interrupted");
      const ended = await takeStep(context, change, holder.id, narrate).catch((error) => {
        if (!context.signal.aborted) throw error;
      });
      if (ended) return ended;
    }
  } finally {
    holder.release();
  }
}

/** Ends the change's running attempts. It goes on with `resume`. */
export function addStop(tx: Transaction, change: Change, text: string): void {
  tx.add({ type: "paused", change: change.id, reason: "stopped", text });
}

async function takeStep(
  context: Context,
  change: Change,
  holder: string,
  narrate: Narrator,
): Promise<Change | undefined> {
  const step = nextStep(change);
  switch (step.do) {
    case "finish":
      return change;
    case "commit":
      await commitTurn(context, change, step.message);
      return undefined;
    case "build":
      await build(context, change.id, holder, narrate);
      return undefined;
    case "wait": {
      const judged = await awaitChange(context, change.id, { narrate, isOver: (now) => nextStep(now).do !== "wait" });
      const round = lastRound(judged);
      if (round?.verdicts.length) context.progress(roundResultText(judged, round));
      return undefined;
    }
    case "ask":
      if (!context.prompter) return change;
      return (await askPerson(context, context.prompter, change))
        ? undefined
        : stopAndGive(context, change.id, "the run was aborted", true);
  }
}

async function build(context: Context, id: string, holder: string, narrate: Narrator): Promise<void> {
  const claimed = await decideAndDispatch(context, (tx): { attempt?: Attempt; change?: Change } => {
    const change = findChange(tx.state, id);
    if (!change || nextStep(change).do !== "build") return {};
    return { change, attempt: claim(context, tx, change, { job: "build", agent: writerOf(change), holder }) };
  });
  const { attempt, change } = claimed;
  if (!attempt || !change) return;
  const done = new AbortController();
  const isOver = (now: Change) => !now.attempts.some((each) => each.id === attempt.id);
  const following = awaitChange({ ...context, signal: done.signal }, id, { narrate, passive: true, isOver });
  await runAttempt(context, attempt, change, (run) => buildJob(context, run)).finally(() => done.abort());
  await following;
}

/** False when the person aborts. */
async function askPerson(context: Context, prompter: Prompter, change: Change): Promise<boolean> {
  context.progress(`\n${change.id} needs you: ${change.hold?.text}`);
  const stuck = stuckFindings(change);
  for (const finding of stuck) {
    const ruling = await askForRuling(context, prompter, change, finding);
    if (!ruling) return false;
    await rule(context, finding.id, ruling);
  }
  if (stuck.length > 0) return true;
  const direction = await prompter.text("Your direction (none to abort):");
  if (direction) await decideAndDispatch(context, (tx) => tx.add({ type: "resumed", change: change.id, direction }));
  return direction !== "";
}

async function stopAndGive(context: Context, id: string, text: string, evenIfHeld = false): Promise<Change> {
  const state = await transact(context, (tx) => {
    const change = findChange(tx.state, id);
    if (change && (evenIfHeld || !change.hold) && phaseOf(change) !== "approved") addStop(tx, change, text);
    return tx.state;
  });
  return loadChange(context, state, id);
}
