import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import type { ReviewAnswer } from "../../agents/answers/review.ts";
import { reviewSchema } from "../../agents/answers/schemas.ts";
import { askAgain, reviewPrompt } from "../../agents/prompts/review.ts";
import { lastRound, type Round } from "../../model/change/change.ts";
import { findingsFor } from "../../model/change/findings.ts";
import type { NewFinding } from "../../model/change/judge.ts";
import { findAgent } from "../../model/config.ts";
import type { Usage } from "../../model/events/parts.ts";
import { clip, oneLine } from "../../model/text.ts";
import { createSha256 } from "../../system/digest.ts";
import { withCheckout } from "../../workspace/pool.ts";
import { prepareCheckout } from "../../workspace/prepare.ts";
import type { Failure, Running } from "../attempt.ts";
import type { Context } from "../context.ts";
import { addUsage, failureOf, type TurnRequest, takeTurn } from "../turn.ts";
import type { Watch } from "../watched.ts";
import { checkCitations } from "./citations.ts";
import { gatherMaterial, readDiffs } from "./material.ts";
import { findPrivateFiles } from "./private-files.ts";
import { addRefusal, addVerdict, readSubject } from "./verdict.ts";

interface Asked {
  answer: ReviewAnswer;
  usage: Usage;
}

/** One reviewer's verdict on a round, made in a pooled checkout of that very commit. */
export async function reviewJob(context: Context, run: Running): Promise<Failure | undefined> {
  const { repo } = context;
  const { attempt, change } = run;
  const round = lastRound(change) as Round;
  const agent = findAgent(context.config, attempt.agent);
  if (!agent) return { cause: "missing", error: `${attempt.agent} is no longer in the config` };
  // After the checkout has started, which takes longer.
  const diffing = nextTurn().then(() => readDiffs(context, change, agent.name));
  // Its failure is reported where it is awaited, unless the checkout fails first.
  diffing.catch(() => {});
  const ran: string[] = [];
  const onActivity: Watch["onActivity"] = (activity) => {
    if (activity.kind === "run" || activity.kind === "ran") ran.push(unquoted(activity.command));
    run.onActivity(activity);
  };
  const asked = await withCheckout<Failure | Asked | { leaks: NewFinding[] }>(
    context,
    round.commit,
    { signal: run.signal, owner: agent.name },
    async (checkout) => {
      const diffs = await diffing;
      const [material, leaks] = await Promise.all([
        // All that follows needs the claim. This reads the state, and would have to ask git for one that is half stored.
        run.claimed.then(() => gatherMaterial(context, change, agent.name, diffs, checkout)),
        findPrivateFiles(repo, diffs.whole),
      ]);
      if (leaks.length > 0) return { leaks };
      const prepared = await prepareCheckout(context, checkout, run);
      if (!prepared.ok) return { cause: "setup", error: prepared.error } as const;
      return askForReview(
        context,
        { signal: run.signal, onActivity },
        {
          agent,
          kind: "review",
          cwd: checkout.path,
          prompt: reviewPrompt(material),
          schema: reviewSchema,
          round: round.number,
          base: round.base,
          commit: round.commit,
          openFindings: findingsFor(change, agent.name).map(({ id }) => id),
        },
      );
    },
  );
  if ("cause" in asked) return asked;
  const { whole, since } = await diffing;
  const subject = await readSubject(context, round, whole);
  if ("leaks" in asked) return run.finish((tx, now) => addRefusal(tx, now, asked.leaks, subject));
  const { answer, usage } = asked;
  const isObserved = agent.program.kind !== "command";
  const commands = answer.commands.map((command) => ({
    command,
    seen: isObserved ? ran.some((seen) => seen.includes(unquoted(command))) : undefined,
  }));
  const more = { ...subject, attempt: attempt.id, since, commands, usage };
  return run.finish((tx, now) => addVerdict(tx, now, agent.name, answer, more));
}

/** Asks once more after an answer that cannot be read. */
async function askForReview(context: Context, watch: Watch, request: TurnRequest): Promise<Failure | Asked> {
  let usage: Usage | undefined;
  for (let prompt = request.prompt; ; ) {
    const [result, { parseReview }] = await Promise.all([
      takeTurn(context, watch, { ...request, prompt }),
      loadWhileItThinks(),
    ]);
    usage = addUsage(usage, result.usage);
    if (!result.ok) return { ...failureOf(result), usage };
    const read = parseReview(result.answer);
    if (read.ok) {
      const findings = await checkCitations(context.repo, request.commit, request.cwd, read.answer.findings);
      return { answer: { ...read.answer, findings }, usage };
    }
    const error = `it gave no verdict: ${read.problem}. Its answer: ${clip(oneLine(result.answer), 500) || "(empty)"}`;
    if (read.isFinal || prompt !== request.prompt) return { cause: "unreadable", error, usage };
    watch.onActivity({ kind: "note", text: `${error}; asking once more` });
    prompt = askAgain(request.prompt, read.problem);
  }
}

/** The parser and the hash that a verdict needs take 5 ms to load, which is best spent once the reviewer has started. */
async function loadWhileItThinks(): Promise<typeof import("../../agents/answers/review.ts")> {
  await sleep(1);
  createSha256();
  return import("../../agents/answers/review.ts");
}

function unquoted(command: string): string {
  return oneLine(command.replace(/["'`\\]/g, ""));
}
