import { readDiff } from "../../git/diff.ts";
import { findMergeBase, readCommit } from "../../git/history.ts";
import { isRebasing } from "../../git/reflog.ts";
import type { Worktree } from "../../git/worktree-list.ts";
import { type Change, lastRound } from "../../model/change/change.ts";
import { phaseOf } from "../../model/change/phase.ts";
import { formatHandoffMessage, type HandoffMessage } from "../../model/trailer.ts";
import { CollabError, usageError } from "../../system/errors.ts";
import { commitAll, stageAll } from "../../workspace/commit.ts";
import { writeMarker } from "../../workspace/marker.ts";
import { awaitMove } from "../../workspace/move.ts";
import { findOwner } from "../../workspace/owner.ts";
import { type Context, requireBuilder, requireReviewer } from "../context.ts";
import { decideAndDispatch, dispatch } from "../dispatch.ts";
import { findPrivateFiles } from "../review/private-files.ts";
import { watchCommands } from "../set-up/watch-commands.ts";
import { findTrespass, touchedSinceClaim, trespassError } from "../share/ownership.ts";
import type { Survey } from "../survey.ts";
import { requireTarget, unrelatedError } from "./ahead.ts";
import { recordHandoff } from "./record.ts";
import { changesIn, findReadOnly, isDriven, readOnlyError } from "./whereabouts.ts";

/** Commits the worktree's work with the trailer, records it and starts its review. It commits nothing that it refuses. */
export async function handOff(context: Context, given: HandoffMessage): Promise<Change> {
  const { repo, caller } = context;
  const message = { ...given, to: given.to.map((name) => requireReviewer(context, name, [caller.name])) };
  await awaitMove({ gitDir: repo.ownGitDir });
  const before = await dispatch(context);
  const worktree = requireOwnWorktree(context, before);
  const current = changesIn(before, worktree).at(-1);
  const target = current?.target ?? message.target ?? context.config.base;
  if (message.target && message.target !== target)
    throw usageError(`${current?.id} is for ${target}, and a change keeps its target`);
  if (worktree.branch === target) {
    throw new CollabError(`you are on ${target} itself, so there is nothing to review it against`, {
      hint: "move the work to a branch with `git switch -c <name>`, then hand off again",
    });
  }
  const line = await requireSomethingToReview(context, worktree, current, target);
  const trespass = await findTrespass(before, caller.name, (task) => touchedSinceClaim(repo, task, line));
  if (trespass) throw trespassError(trespass);

  // For the time between the commit and its record, the marker tells other processes whose it is.
  writeMarker(worktree.gitDir, caller.kind === "agent" ? caller.name : undefined);
  // A server runs outside the agent's sandbox, and commit hooks are code that the agent may have written.
  const confine = context.surface !== "cli";
  const made = await commitAll(context, worktree, formatHandoffMessage(message), {
    confine,
    ...watchCommands(context, "the sandbox"),
  });
  if (!made.ok) {
    throw new CollabError(`a commit hook refused the handoff:\n${made.hookOutput}`, {
      hint: "mend what it reports, then hand off again; your work is staged",
    });
  }
  return decideAndDispatch(context, async (tx) => {
    const recorded = tx.state.changes.find((change) => lastRound(change)?.commit === made.commit);
    return (
      recorded ??
      recordHandoff(context, tx, {
        worktree,
        author: caller.name,
        commit: await readCommit(repo, made.commit),
        message,
        how: "commit",
      })
    );
  });
}

function requireOwnWorktree(context: Context, found: Survey): Worktree {
  const { caller, repo } = context;
  const { here } = found;
  requireBuilder(context, caller.name);
  if (!here)
    throw new CollabError("this is no worktree that work can be handed off from", {
      hint: "`gitcollab path <agent>` prints an agent's worktree",
    });
  const owner = findOwner(context, here);
  if (caller.kind === "agent" && owner && owner !== caller.name) {
    throw new CollabError(`this worktree is ${owner}'s, and you are ${caller.name}`, {
      hint: `work in yours: \`gitcollab path ${caller.name}\``,
    });
  }
  if (isRebasing(here.gitDir))
    throw new CollabError("a rebase is under way here", {
      hint: "end it with `git rebase --continue` or `git rebase --abort`",
    });
  const readOnly = findReadOnly(found, here);
  if (readOnly) throw readOnlyError(readOnly);
  const driven = changesIn(found, here).find((change) => isDriven(repo, change));
  if (driven)
    throw new CollabError(`a run is driving ${driven.id} in this worktree, and hands off for it`, {
      hint: "`gitcollab stop` ends the run",
    });
  return here;
}

async function requireSomethingToReview(
  context: Context,
  worktree: Worktree,
  current: Change | undefined,
  target: string,
): Promise<{ base: string; head: string; tree: string }> {
  const { repo } = context;
  const targetTip = await requireTarget(repo, target);
  const [tree, fork] = await Promise.all([
    stageAll(context, worktree),
    current?.since ?? (worktree.head && findMergeBase(repo, worktree.head, targetTip)),
  ]);
  const round = current && lastRound(current);
  if (current && round?.commit === worktree.head && round?.tree === tree && phaseOf(current) === "approved") {
    throw new CollabError(`nothing has changed since ${current.id} was approved`, {
      hint: "it waits for the person's `gitcollab accept`",
    });
  }
  if (!fork) throw unrelatedError("this branch", target);
  const files = await readDiff(repo, fork, tree);
  if (files.length === 0)
    throw new CollabError(`there is nothing to hand off: this worktree has no changes against ${target}`, {
      hint: "make the change first",
    });
  const [leak] = await findPrivateFiles(repo, files);
  if (leak) throw new CollabError(leak.title, { hint: leak.detail });
  return { base: fork, head: worktree.head ?? fork, tree };
}
