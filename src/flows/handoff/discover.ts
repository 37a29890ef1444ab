import type { Commit } from "../../git/history.ts";
import { isRebasing, readReflog } from "../../git/reflog.ts";
import { readBranch } from "../../git/refs.ts";
import { placeOf } from "../../git/worktree-list.ts";
import { identifyCaller } from "../../model/caller.ts";
import { commitsOf, lastRound } from "../../model/change/change.ts";
import { short } from "../../model/ids.ts";
import { SETTLED_KEPT, type State } from "../../model/state.ts";
import { isNearMiss, parseHandoffMessage } from "../../model/trailer.ts";
import { searchJournal } from "../../store/stories.ts";
import { CollabError } from "../../system/errors.ts";
import { readMarker, readQuietHead, writeQuietHead } from "../../workspace/marker.ts";
import { findOwner } from "../../workspace/owner.ts";
import { type Context, requireAgent, requireBuilder } from "../context.ts";
import type { Transaction } from "../transact.ts";
import { aheadOf, requireTarget } from "./ahead.ts";
import type { Sighting } from "./left-behind.ts";
import { originOf } from "./origin.ts";
import type { Handoff } from "./record.ts";
import { changesIn } from "./whereabouts.ts";

/** The newest handoff in a worktree, if the journal does not have it yet. Throws where a commit only looks like one. */
export async function discoverHandoff(
  context: Context,
  tx: Transaction,
  { worktree, marker = readMarker(worktree.gitDir) }: Sighting,
): Promise<Handoff | undefined> {
  const { repo, config } = context;
  const { head } = worktree;
  const owner = findOwner(context, worktree);
  // A worker runs in the git dir with the variables of whoever started it, which say nothing of who committed here.
  const isCallers = worktree.gitDir === repo.ownGitDir && context.cwd !== repo.commonDir;
  if (!head || !(marker || owner || isCallers) || isRebasing(worktree.gitDir) || isRecorded(tx.state, head))
    return undefined;
  const current = changesIn(tx, worktree).at(-1);
  // A driver's commits are handed off by its run.
  if (current?.unfinished && !current.hold) return undefined;
  const target = current?.target ?? config.base;
  if (worktree.branch === target) return undefined;
  const targetTip = marker ? await requireTarget(repo, target) : await readBranch(repo, target);
  if (!targetTip || head === targetTip || (!marker && readQuietHead(worktree.gitDir) === head)) return undefined;

  const place = placeOf(repo, worktree);
  const [{ commits }, earlyReflog] = await Promise.all([aheadOf(repo, head, targetTip), marker && readReflog(place)]);
  const commit = commits.find(({ message }) => parseHandoffMessage(message));
  const message = commit && parseHandoffMessage(commit.message);
  if (!commit || !message || (await wasRecorded(context, tx.state, commit))) {
    refuseNearMiss(commits[0]);
    writeQuietHead(worktree.gitDir, head);
    return undefined;
  }
  const origin = originOf(earlyReflog || (await readReflog(place)), commit);
  if (!origin) return undefined;
  if (origin.how === "rebase") {
    const wasOpen = current
      ? !lastRound(current)?.ended
      : origin.of && !(await wasRecorded(context, tx.state, { commit: origin.of, committedAt: 0 }));
    if (!wasOpen) return undefined;
  }
  const author = (marker || !isCallers ? identifyCaller(config, marker ?? {}, owner) : context.caller).name;
  requireBuilder(context, author);
  // All who are named must approve, so a mistyped name cannot be passed over.
  if (origin.how !== "rebase") for (const name of message.to) requireAgent(context, name);
  return { worktree, author, commit, message, how: origin.how };
}

function isRecorded(state: State, commit: string): boolean {
  return (
    state.changes.some((change) => commitsOf(change).includes(commit)) ||
    state.settled.some(({ commits }) => commits.includes(commit))
  );
}

/** The whole journal is searched only for a commit older than all that the state remembers. */
async function wasRecorded(
  { repo }: Context,
  state: State,
  { commit, committedAt }: Pick<Commit, "commit" | "committedAt">,
): Promise<boolean> {
  if (isRecorded(state, commit)) return true;
  const isOlder = state.settled.length === SETTLED_KEPT && committedAt * 1000 <= Date.parse(state.settled[0]?.at ?? "");
  return isOlder && (await searchJournal(repo, [`"commit":"${commit}"`], 1)).length > 0;
}

/** An author who believes that it has handed off would otherwise wait for nothing. */
function refuseNearMiss(tip: Commit | undefined): void {
  if (!tip || !isNearMiss(tip.message)) return;
  throw new CollabError(
    `${short(tip.commit)} is no handoff: the exact line \`Collab-Status: read-only\` must be in a closing paragraph of trailers`,
    {
      hint: 'hand off with `gitcollab handoff -m "<what and why>"`',
    },
  );
}
