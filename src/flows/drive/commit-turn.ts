import { readCommit } from "../../git/history.ts";
import { type Change, lastRound, writerOf } from "../../model/change/change.ts";
import { judgementOf } from "../../model/change/phase.ts";
import { hasNewAnswer, unchangedStall } from "../../model/change/stalls.ts";
import { findChange } from "../../model/state.ts";
import { clip, oneLine } from "../../model/text.ts";
import { plainHandoff } from "../../model/trailer.ts";
import { CollabError } from "../../system/errors.ts";
import { stageAll } from "../../workspace/commit.ts";
import type { Context } from "../context.ts";
import { decideAndDispatch } from "../dispatch.ts";
import { recordHandoff } from "../handoff/record.ts";
import { addRefusal, readSubject } from "../review/verdict.ts";
import type { Transaction } from "../transact.ts";
import { findUnresolved } from "./catch-up.ts";
import { commitWork } from "./commit-work.ts";
import { takeSeat } from "./seat.ts";

/** Commits what a driver's turn left in its worktree, and hands it off. It can be repeated after a crash. */
export async function commitTurn(context: Context, change: Change, intent: string): Promise<void> {
  const { repo } = context;
  const author = writerOf(change);
  const previous = lastRound(change);
  const worktree = await takeSeat(context, change);
  const whileOpen = (decide: (tx: Transaction, now: Change) => unknown) =>
    decideAndDispatch(context, async (tx) => {
      const now = findChange(tx.state, change.id);
      if (now) await decide(tx, now);
    });
  const stall = (tx: Transaction, now: Change, what: string) =>
    now.hold || tx.add(unchangedStall(now, `${author} ${what}. It said: ${clip(oneLine(intent), 600)}`));

  const before = previous ?? (await readCommit(repo, change.drive?.start ?? ""));
  const isUnchanged = (await stageAll(context, worktree)) === before.tree;
  const owesAnswer = judgementOf(change) === "changes-requested" && !hasNewAnswer(change);
  if (isUnchanged && (!previous || owesAnswer))
    return whileOpen((tx, now) => stall(tx, now, `changed nothing${previous ? " and answered nothing" : ""}`));

  const message = plainHandoff({ intent });
  const made = await commitWork(context, worktree, message);
  const commit = await readCommit(repo, made.commit);
  const refusals = [made.refusal ?? [], await findUnresolved(context, change, made.commit)].flat();
  await whileOpen(async (tx, now) => {
    try {
      // After a `stop`, whoever looks first records the commit.
      if (now.unfinished)
        await recordHandoff(context, tx, { worktree, author, commit, message, how: "commit", change: now });
    } catch (error) {
      if (!(error instanceof CollabError)) throw error;
      return stall(tx, now, `left nothing to review (${error.message})`);
    }
    const round = lastRound(now);
    if (refusals.length > 0 && round?.commit === made.commit)
      addRefusal(tx, now, refusals, await readSubject(context, round));
  });
}
