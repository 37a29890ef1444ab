import { join } from "node:path";
import { localPath, type Repo } from "../../git/repo.ts";
import { linkedGitDirs, listLinkedGitDirs } from "../../git/worktree-list.ts";
import { startableJobs } from "../../model/change/jobs.ts";
import { openBell } from "../../system/bell.ts";
import { steadyMs } from "../../system/clock.ts";
import { explain } from "../../system/errors.ts";
import { isPresent, stampOf } from "../../system/folders.ts";
import { HEARTBEAT_STALE_MS } from "../../system/heartbeat.ts";
import { isPoolPath } from "../../workspace/pool-paths.ts";
import { type Context, contextFor } from "../context.ts";
import { dispatch } from "../dispatch.ts";

/** Dispatches whenever a worktree's HEAD, a marker or the journal changes, until the context's signal aborts. */
export async function watchRepository(started: Context, afterEach?: () => Promise<void>): Promise<void> {
  const repo = asOnlooker(started.repo);
  const warned = new Set<string>();
  let seen: string | undefined;
  let dueAt: number | undefined;
  for (let context = contextFor(started, repo); context.approved && !context.signal.aborted; ) {
    const { folders } = signsOfWork(context);
    // Open before looking, so that nothing falls between the look and the wait.
    const bell = openBell(folders);
    try {
      const now = signsOfWork(context);
      if (String(now.folders) !== String(folders)) continue;
      const stamps = now.files.map(stampOf).join();
      if (stamps !== seen || (dueAt !== undefined && steadyMs() >= dueAt - 1)) {
        seen = stamps;
        const { isUnderWay, warnings } = await dispatchOnce(context, afterEach);
        dueAt = isUnderWay ? steadyMs() + HEARTBEAT_STALE_MS : undefined;
        for (const warning of warnings.filter((each) => !warned.has(each))) {
          warned.add(warning);
          context.progress(`warning: ${warning}`);
        }
      }
      await bell.next(dueAt && Math.max(0, dueAt - steadyMs()), context.signal);
    } finally {
      bell.close();
    }
    context = contextFor(started, repo);
  }
}

/** A commit in the caller's own checkout counts as the caller's, and a watcher sees it before the hook says whose it is. */
export function asOnlooker(repo: Repo): Repo {
  return { ...repo, cwd: repo.commonDir, ownGitDir: localPath(repo) };
}

/** A worker that dies rings no bell, so work that is under way is looked at again when its heartbeat would lapse. */
async function dispatchOnce(context: Context, afterEach?: () => Promise<void>) {
  try {
    const { state, clone, problems } = await dispatch(context);
    await afterEach?.();
    const isRunning = state.changes.some(({ attempts }) => attempts.some((attempt) => attempt.clone === clone));
    return {
      isUnderWay: isRunning || startableJobs(state, clone, 1).length > 0,
      warnings: problems.map(({ worktree, error }) => `${worktree.branch ?? worktree.path}: ${error.message}`),
    };
  } catch (thrown) {
    const error = explain(thrown);
    if (!error) throw thrown;
    return { isUnderWay: true, warnings: [error.message] };
  }
}

/** The folders ring for much else, such as an editor's `git status`; only a change to one of the files counts. */
function signsOfWork(context: Context): { folders: string[]; files: string[] } {
  const { repo } = context;
  const pooled = [...linkedGitDirs(repo)].flatMap(([path, gitDir]) => (isPoolPath(context, path) ? gitDir : []));
  // Among them are those that git is still making, which name no worktree yet.
  const linked = listLinkedGitDirs(repo).filter((gitDir) => !pooled.includes(gitDir));
  const within = (names: string[]) =>
    [repo.commonDir, ...linked].flatMap((dir) => names.map((name) => join(dir, name)));
  return {
    folders: [
      localPath(repo, "bell"),
      ...[join(repo.commonDir, "worktrees"), ...within(["", "logs", "reftable"])].filter(isPresent),
    ],
    files: [
      localPath(repo, "bell", "rung"),
      // Git writes the log before it moves the branch, and holds HEAD.lock until it has.
      ...within([
        "HEAD",
        "HEAD.lock",
        "logs/HEAD",
        "reftable/tables.list",
        "collab-handoff",
        "rebase-merge",
        "rebase-apply",
      ]),
    ],
  };
}
