import { setImmediate as nextTurn } from "node:timers/promises";
import { isConfined } from "../agents/confinement.ts";
import { startableJobs } from "../model/change/jobs.ts";
import { SYSTEM } from "../model/config.ts";
import { keepPromised } from "../store/keep.ts";
import { becomeHolder } from "../store/liveness.ts";
import { messageOf } from "../system/errors.ts";
import { settleGuard } from "../workspace/guard.ts";
import { type Claim, claim, runAttempt } from "./attempt.ts";
import { type Context, contextFor } from "./context.ts";
import { dispatch } from "./dispatch.ts";
import { claimWakes, noticeTalk } from "./share/chat.ts";
import { settleMarkers, survey } from "./survey.ts";
import { mendNotes, type Transaction, transact } from "./transact.ts";

const KEEP_DELAY_MS = 200;

/** The process that dispatch and the git hooks start: claims pending jobs, runs them, and exits when none is left. */
export async function work(started: Context): Promise<void> {
  // In an agent's sandbox it can record the handoff at most. Something outside starts the review.
  if (isConfined(started.env, started.repo)) return void (await dispatch(started));
  const holder = becomeHolder(started.repo);
  const running = new Set<Promise<void>>();
  let hasJobEnded = false;
  const track = (work: Promise<void>) => {
    const job: Promise<void> = work
      .catch((error) => started.progress(messageOf(error)))
      .finally(() => {
        running.delete(job);
        hasJobEnded = true;
      });
    running.add(job);
  };
  // The author's worktree may be removed while its change is reviewed.
  const repo = { ...started.repo, cwd: started.repo.commonDir };
  try {
    for (let context = { ...started, repo }; !context.signal.aborted; context = contextFor(started, repo)) {
      hasJobEnded = false;
      await claimPending(context, holder.id, track);
      // The survey may have missed that job's result, and so the work that follows from it.
      if (hasJobEnded) continue;
      if (running.size === 0) break;
      // Not before the reviewers are under way, and not as late as their verdicts.
      const keeping = setTimeout(() => keepPromised(repo).catch(() => {}), KEEP_DELAY_MS);
      await Promise.race(running);
      clearTimeout(keeping);
    }
    await keepPromised(repo);
    await mendNotes({ ...started, repo });
    await (await import("./upkeep.ts")).doUpkeep({ ...started, repo });
  } finally {
    await Promise.all(running);
    holder.release();
  }
}

/** On its first try, a review gets its checkout and its diff ready while its claim is being stored. */
async function claimPending(context: Context, holder: string, track: (job: Promise<void>) => void): Promise<void> {
  let settle: { keep(): void; lose(): void } | undefined;
  try {
    const { found, later, wakes } = await transact(context, async (tx) => {
      const isFirstTry = !settle;
      settle?.lose();
      const claimed = new Promise<void>((keep, lose) => {
        settle = { keep, lose };
      });
      claimed.catch(() => {});
      const found = await survey(context, tx);
      const claims = claimRounds(context, tx, holder);
      const early = claims.filter(({ attempt }) => isFirstTry && attempt.job === "review");
      // After the journal's first git process has started, so that the two run side by side.
      for (const each of early) track(nextTurn().then(() => runClaim(context, each, claimed)));
      return { found, later: claims.filter((each) => !early.includes(each)), wakes: claimWakes(context, tx, holder) };
    });
    settle?.keep();
    for (const each of later) track(runClaim(context, each));
    for (const wake of wakes) track(import("./share/chat-job.ts").then(({ chatJob }) => chatJob(context, wake)));
    settleMarkers(found);
    settleGuard(context.repo, found.state);
    noticeTalk(context, found.events);
  } finally {
    settle?.lose();
  }
}

function claimRounds(context: Context, tx: Transaction, holder: string): Claim[] {
  const claims: Claim[] = [];
  // One at a time, since a claim can pause its change and so make room for another's.
  for (;;) {
    const [next] = startableJobs(tx.state, tx.clone, context.config.limits.reviewers);
    if (!next) return claims;
    const { change, agent } = next;
    const attempt = claim(context, tx, change, { job: agent === SYSTEM ? "checks" : "review", agent, holder });
    if (attempt) claims.push({ attempt, change });
  }
}

async function runClaim(context: Context, { attempt, change }: Claim, claimed?: Promise<void>): Promise<void> {
  const job =
    attempt.job === "checks"
      ? (await import("./review/checks-job.ts")).checksJob
      : (await import("./review/review-job.ts")).reviewJob;
  await runAttempt(context, attempt, change, (run) => job(context, run), claimed);
}
