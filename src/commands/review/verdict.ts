import type { Context } from "../../flows/context.ts";
import { decideAndDispatch } from "../../flows/dispatch.ts";
import { pickChange } from "../../flows/pick.ts";
import { checkCitations } from "../../flows/review/citations.ts";
import { addVerdict, readSubject } from "../../flows/review/verdict.ts";
import { awaitChange } from "../../flows/wait.ts";
import { type Change, lastRound, type Round } from "../../model/change/change.ts";
import { blockersOf } from "../../model/change/findings.ts";
import type { NewFinding } from "../../model/change/judge.ts";
import { awaitedBy, judgementOf, phaseOf } from "../../model/change/phase.ts";
import { PERSON, SYSTEM } from "../../model/config.ts";
import type { Status } from "../../model/grades.ts";
import { titleOf } from "../../model/text.ts";
import { CollabError, usageError } from "../../system/errors.ts";
import { resultText } from "../../views/result.ts";
import { changeData, headlineOf } from "../../views/standing.ts";
import type { Outcome } from "../definition.ts";

export async function verdict(
  context: Context,
  input: { status: string; id?: string; message?: string; at?: string; commit?: string },
): Promise<Outcome> {
  const status = parseStatus(input.status);
  const { message = "" } = input;
  if (status !== "APPROVED" && !message) throw usageError("the author needs to know what to change", 'add -m "<why>"');
  const wanted = { described: "in review", test: (change: Change) => judgementOf(change) === "in-review" };
  const seen = await decideAndDispatch(context, (_, found) => pickChange(context, found, input.id, wanted));
  await awaitChange(context, seen.id, {
    isOver: (now) => phaseOf(now) !== "in-review" || !awaitedBy(now).includes(SYSTEM),
  });
  const change = await decideAndDispatch(context, async (tx, found) => {
    const now = pickChange(context, found, seen.id, wanted);
    const round = requireJudgeable(now, input.commit ?? lastRound(seen)?.commit ?? "");
    const raised = status === "APPROVED" ? [] : [findingFrom(status, message, input.at)];
    const findings = await checkCitations(context.repo, round.commit, context.repo.cwd, raised);
    // To approve says that what was open is mended. A new request for changes takes the place of the person's last.
    const mended = blockersOf(now).filter(({ by }) => status !== "CHANGES_REQUESTED" || by === PERSON);
    const earlier = mended.map(({ id }) => ({ id, state: "fixed" as const }));
    addVerdict(tx, now, PERSON, { status, summary: message, findings, earlier }, await readSubject(context, round));
    return now;
  });
  return { data: changeData(change, PERSON), text: resultText(change, PERSON) };
}

function findingFrom(status: Status, message: string, at = ""): NewFinding {
  const [, file, line] = /^(.*?)(?::(\d{1,9}))?$/s.exec(at) ?? [];
  const title = titleOf(message);
  return {
    severity: status === "CHANGES_REQUESTED" ? "high" : "minor",
    file: file || undefined,
    line: Number(line) || undefined,
    title,
    detail: message === title ? "" : message,
  };
}

function requireJudgeable(change: Change, seenCommit: string): Round {
  const round = lastRound(change);
  if (round && !round.commit.startsWith(seenCommit.toLowerCase()))
    throw new CollabError(`${change.id} has a newer handoff`, { hint: "look at it with `gitcollab show`" });
  if (round?.checks && judgementOf(change) === "in-review") return round;
  const hints: Record<string, string> = {
    approved: 'to send it back: `gitcollab reopen "<what is wrong>"`',
    "changes-requested":
      'waive a finding with `gitcollab rule <finding> --for driver`, or land it with `gitcollab accept --override "<reason>"`',
  };
  throw new CollabError(`${change.id} awaits no verdict: ${headlineOf(change)}`, {
    hint: hints[judgementOf(change)] ?? "see `gitcollab status`",
  });
}

function parseStatus(typed: string): Status {
  if (/^approved?$/i.test(typed)) return "APPROVED";
  if (/^minor([-_ ]issues)?$/i.test(typed)) return "MINOR_ISSUES";
  if (/^(request[-_ ]changes|changes([-_ ]requested)?)$/i.test(typed)) return "CHANGES_REQUESTED";
  throw usageError(`${typed} is no verdict`, "give approve, minor-issues or request-changes");
}
