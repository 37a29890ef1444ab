import { parseBuild } from "../../agents/answers/build.ts";
import { buildSchema } from "../../agents/answers/schemas.ts";
import { buildPrompt } from "../../agents/prompts/build.ts";
import type { Worktree } from "../../git/worktree-list.ts";
import { type Change, lastRound } from "../../model/change/change.ts";
import { openFindings } from "../../model/change/findings.ts";
import { isPrefixOf } from "../../model/ids.ts";
import { titleOf } from "../../model/text.ts";
import { loadState } from "../../store/snapshot.ts";
import { CollabError, withHint } from "../../system/errors.ts";
import { prepareCheckout } from "../../workspace/prepare.ts";
import type { Failure, Running } from "../attempt.ts";
import { type Context, requireAgent } from "../context.ts";
import { adviceFor } from "../share/advice.ts";
import { failureOf, takeTurn } from "../turn.ts";
import { catchUp } from "./catch-up.ts";
import { takeSeat } from "./seat.ts";

/** One turn of the driver. Its edits stay in its worktree, for the step that commits them. */
export async function buildJob(context: Context, run: Running): Promise<Failure | undefined> {
  const { attempt, change } = run;
  const agent = requireAgent(context, attempt.agent);
  const round = lastRound(change);
  const seat = await prepareSeat(context, change);
  if ("cause" in seat) return seat;
  const { worktree, isMerging } = seat;
  const prepared = await prepareCheckout(context, worktree, run);
  // After the first round a broken install may be what the driver is here to mend.
  if (!prepared.ok && !round) return { cause: "setup", error: prepared.error };
  const advice = adviceFor(await loadState(context.repo), change, agent.name, change.drive?.files ?? []);
  const result = await takeTurn(context, run, {
    agent,
    kind: "build",
    cwd: worktree.path,
    prompt: buildPrompt(change, agent.name, advice, isMerging),
    schema: buildSchema,
    round: (round?.number ?? 0) + 1,
    base: round?.base ?? change.drive?.start ?? "",
    commit: worktree.head ?? "",
    openFindings: openFindings(change).map(({ id }) => id),
  });
  if (!result.ok) return failureOf(result);
  const { subject, summary, replies } = parseBuild(result.answer);
  const title = titleOf(subject) || (round ? `Address the review of round ${round.number}` : change.title);
  return run.finish((tx, now) => {
    for (const { id, answer, text } of replies) {
      const finding = openFindings(now).find((open) => id.length >= 4 && isPrefixOf(id, open.id));
      // To decline takes a reason, and what the person has upheld cannot be declined.
      if (finding && (answer === "fixed" || (text && !finding.ruling)))
        tx.add({ type: "reply", by: agent.name, change: now.id, finding: finding.id, answer, text });
    }
    tx.add({
      type: "built",
      by: agent.name,
      change: now.id,
      attempt: attempt.id,
      message: `${title}\n\n${summary}`.trim(),
      usage: result.usage,
    });
  });
}

async function prepareSeat(
  context: Context,
  change: Change,
): Promise<Failure | { worktree: Worktree; isMerging: boolean }> {
  try {
    const worktree = await takeSeat(context, change);
    return { worktree, isMerging: await catchUp(context, change, worktree) };
  } catch (error) {
    if (!(error instanceof CollabError)) throw error;
    return { cause: "setup", error: withHint(error, "; ") };
  }
}
