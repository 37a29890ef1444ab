import { type FileDiff, namesOf, patchIdOf, readDiff, statOf } from "../../git/diff.ts";
import { type Change, lastRound, type Round } from "../../model/change/change.ts";
import { sensitivePaths } from "../../model/change/files.ts";
import { judge, type NewFinding, type Review } from "../../model/change/judge.ts";
import { judgementOf, phaseOf } from "../../model/change/phase.ts";
import { pauseAfterVerdict } from "../../model/change/stalls.ts";
import { type Config, SYSTEM } from "../../model/config.ts";
import type { EventOf } from "../../model/events/event.ts";
import { randomId } from "../../model/ids.ts";
import type { Context } from "../context.ts";
import type { Transaction } from "../transact.ts";

type Verdict = EventOf<"verdict">;

/** What a verdict records about the whole change that it judges. */
export type Subject = Pick<Verdict, "patch" | "stat" | "sensitive">;

export async function readSubject(context: Context, round: Round, diff?: FileDiff[]): Promise<Subject> {
  const files = diff ?? (await readDiff(context.repo, round.base, round.commit));
  const sensitive = sensitiveIn(context.config, files);
  return {
    patch: await patchIdOf(files),
    stat: statOf(files),
    sensitive: sensitive.length > 0 ? sensitive : undefined,
  };
}

export function sensitiveIn({ checks, setup }: Config, files: FileDiff[]): string[] {
  return sensitivePaths(files.flatMap(namesOf), [...Object.values(checks), setup ?? ""]);
}

/** Adds a verdict on the last round, and whatever follows from it: a question to the person, or the change's end. */
export function addVerdict(
  tx: Transaction,
  change: Change,
  by: string,
  review: Review,
  more: Subject & Pick<Verdict, "attempt" | "since" | "commands" | "usage">,
): void {
  const { number, base, commit, tree, checks = [] } = lastRound(change) as Round;
  tx.add({
    type: "verdict",
    by,
    change: change.id,
    round: number,
    ...judge(change, by, review, () => randomId("f", 6)),
    base,
    commit,
    tree,
    checks: checks.map(({ name, command, exitCode }) => ({ name, command, exitCode })),
    ...more,
  });
  if (change.once) {
    // An approved branch stays open, so that the person can accept it.
    const isOver = judgementOf(change) === "changes-requested" || (change.since && judgementOf(change) !== "in-review");
    if (isOver) tx.add({ type: "closed", by: SYSTEM, change: change.id, reason: "reviewed" });
    return;
  }
  const pause = phaseOf(change) === "changes-requested" && pauseAfterVerdict(change);
  if (pause) tx.add(pause);
}

/** gitcollab's own request for changes, which costs no model call. */
export function addRefusal(tx: Transaction, change: Change, findings: NewFinding[], subject: Subject): void {
  const summary = `${findings.map(({ title }) => title).join("; ")}. No reviewer was asked.`;
  addVerdict(tx, change, SYSTEM, { status: "CHANGES_REQUESTED", summary, findings, earlier: [] }, subject);
}
