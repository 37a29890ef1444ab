import { isConfined } from "../agents/confinement.ts";
import { startableJobs } from "../model/change/jobs.ts";
import { SYSTEM } from "../model/config.ts";
import { becomeHolder } from "../store/liveness.ts";
import { messageOf } from "../system/errors.ts";
import { settleGuard } from "../workspace/guard.ts";
import { claim, runAttempt } from "./attempt.ts";
import { type Context, contextFor } from "./context.ts";
import { dispatch } from "./dispatch.ts";
import { checksJob } from "./review/checks-job.ts";
import { reviewJob } from "./review/review-job.ts";
import { claimWakes, noticeTalk } from "./share/chat.ts";
import { settleMarkers, survey } from "./survey.ts";
import { mendNotes, type Transaction, transact } from "./transact.ts";

/** The process that dispatch and the git hooks start: claims pending jobs, runs them, and exits when none is left. */
export async function work(started: Context): Promise<void> {
  // In an agent's sandbox it can record the handoff at most. Something outside starts the review.
  if (isConfined(started.env, started.repo)) return void (await dispatch(started));
  const holder = becomeHolder(started.repo);
  const running = new Set<Promise<void>>();
  // The author's worktree may be removed while its change is reviewed.
  const repo = { ...started.repo, cwd: started.repo.commonDir };
  try {
    for (let context = { ...started, repo }; !context.signal.aborted; context = contextFor(started, repo)) {
      for (const start of await claimPending(context, holder.id)) {
        const job: Promise<void> = start()
          .catch((error) => context.progress(messageOf(error)))
          .finally(() => running.delete(job));
        running.add(job);
      }
      if (running.size === 0) return await mendNotes(context);
      await Promise.race(running);
    }
  } finally {
    await Promise.all(running);
    holder.release();
  }
}

type Job = () => Promise<void>;

async function claimPending(context: Context, holder: string): Promise<Job[]> {
  const { found, jobs } = await transact(context, async (tx) => {
    const found = await survey(context, tx);
    const chats = claimWakes(context, tx, holder).map(
      (wake) => async () => (await import("./share/chat-job.ts")).chatJob(context, wake),
    );
    return { found, jobs: [...claimRounds(context, tx, holder), ...chats] };
  });
  settleMarkers(found);
  settleGuard(context.repo, found.state);
  noticeTalk(context, found.events);
  return jobs;
}

function claimRounds(context: Context, tx: Transaction, holder: string): Job[] {
  const jobs: Job[] = [];
  // One at a time, since a claim can pause its change and so make room for another's.
  for (;;) {
    const [next] = startableJobs(tx.state, tx.clone, context.config.limits.reviewers);
    if (!next) return jobs;
    const { change, agent } = next;
    const attempt = claim(context, tx, change, { job: agent === SYSTEM ? "checks" : "review", agent, holder });
    const job = agent === SYSTEM ? checksJob : reviewJob;
    if (attempt) jobs.push(() => runAttempt(context, attempt, change, (run) => job(context, run)));
  }
}
