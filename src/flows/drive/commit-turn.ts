import { readCommit } from "../../git/history.ts";
import { type Change, lastRound, writerOf } from "../../model/change/change.ts";
import { hasNewAnswer, unchangedStall } from "../../model/change/stalls.ts";
import { findChange } from "../../model/state.ts";
import { clip, oneLine } from "../../model/text.ts";
import { formatHandoffMessage } from "../../model/trailer.ts";
import { CollabError } from "../../system/errors.ts";
import { commitAll, stageAll } from "../../workspace/commit.ts";
import type { Context } from "../context.ts";
import { decideAndDispatch } from "../dispatch.ts";
import { recordHandoff } from "../handoff/record.ts";
import { addRefusal, readSubject } from "../review/verdict.ts";
import { watchCommands } from "../set-up/watch-commands.ts";
import type { Transaction } from "../transact.ts";
import { takeSeat } from "./seat.ts";

/** Commits what a driver's turn left in its worktree, and hands it off. It can be repeated after a crash. */
export async function commitTurn(context: Context, change: Change, intent: string): Promise<void> {
  const { repo } = context;
  const previous = lastRound(change);
  const worktree = await takeSeat(context, change);
  const whileUnfinished = (decide: (tx: Transaction, now: Change) => unknown) =>
    decideAndDispatch(context, async (tx) => {
      const now = findChange(tx.state, change.id);
      if (now?.unfinished && !now.hold) await decide(tx, now);
    });
  const stall = (tx: Transaction, now: Change, what: string) =>
    tx.add(unchangedStall(now, `${writerOf(now)} ${what}. It said: ${clip(oneLine(intent), 600)}`));

  const before = previous ?? (await readCommit(repo, change.drive?.start ?? ""));
  const isUnchanged = (await stageAll(context, worktree)) === before.tree;
  if (isUnchanged && !previous?.ended && !hasNewAnswer(change)) {
    return whileUnfinished((tx, now) =>
      stall(tx, now, previous ? "changed nothing and answered nothing" : "changed nothing"),
    );
  }
  const message = { intent, to: [], ruledOut: [], prove: false };
  const options = { confine: true, ...watchCommands(context, "the sandbox") };
  const first = await commitAll(context, worktree, formatHandoffMessage(message), options);
  // The work is kept either way. What the hooks refused goes back to the driver as a finding.
  const made = first.ok
    ? first
    : await commitAll(context, worktree, formatHandoffMessage(message), { ...options, skipHooks: true });
  if (!made.ok)
    throw new CollabError(`the driver's work could not be committed:\n${made.hookOutput}`, {
      hint: `it is staged in ${worktree.path}; mend the cause, then \`gitcollab resume\``,
    });
  const commit = await readCommit(repo, made.commit);
  await whileUnfinished(async (tx, now) => {
    try {
      await recordHandoff(context, tx, {
        worktree,
        author: writerOf(now),
        commit,
        message,
        how: "commit",
        change: now,
      });
    } catch (error) {
      if (!(error instanceof CollabError)) throw error;
      return stall(tx, now, `left nothing to review (${error.message})`);
    }
    const round = lastRound(now);
    if (first.ok || !round) return;
    const finding = { severity: "high", title: "A commit hook refuses the commit", detail: first.hookOutput } as const;
    addRefusal(tx, now, [finding], await readSubject(context, round));
  });
}
