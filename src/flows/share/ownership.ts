import { pathsBetween } from "../../git/changed-paths.ts";
import type { Repo } from "../../git/repo.ts";
import { lastRound, writerOf } from "../../model/change/change.ts";
import type { NewFinding } from "../../model/change/judge.ts";
import { phaseOf } from "../../model/change/phase.ts";
import { PERSON } from "../../model/config.ts";
import { claimOf, heldByOthers, ownedAmong, type Task } from "../../model/task.ts";
import { CollabError } from "../../system/errors.ts";
import type { Context } from "../context.ts";
import { aheadOf } from "../handoff/ahead.ts";
import type { Books } from "../handoff/whereabouts.ts";
import { addRefusal, readSubject } from "../review/verdict.ts";
import type { Transaction } from "../transact.ts";

/** The first file that an agent has touched and another's claim owns. The person may touch anything. */
export async function findTrespass(
  { state, clone }: Books,
  agent: string,
  touched: (task: Task) => Promise<string[]>,
): Promise<NewFinding | undefined> {
  for (const task of agent === PERSON ? [] : heldByOthers(state, agent, clone)) {
    const [file, ...more] = ownedAmong(task, await touched(task));
    const owner = claimOf(task)?.by;
    if (!file) continue;
    return {
      severity: "high",
      file,
      title: `${owner} owns ${file}${more.length > 0 ? ` and ${more.length} more` : ""}, through task ${task.id}`,
      detail: `leave that to ${owner}, or ask it with \`gitcollab say "@${owner} ..."\``,
    };
  }
  return undefined;
}

export function trespassError({ title, detail }: NewFinding): CollabError {
  return new CollabError(title, { hint: detail });
}

/** What a line of work has touched since a task was claimed. What it had committed before is no trespass. */
export async function touchedSinceClaim(
  repo: Repo,
  task: Task,
  line: { base: string; head: string; tree: string },
): Promise<string[]> {
  const claimedAt = Math.floor(Date.parse(claimOf(task)?.at ?? "") / 1000);
  const { commits } = await aheadOf(repo, line.head, line.base);
  const before = commits.find(
    ({ commit, committedAt }) => committedAt < claimedAt || [task.footing?.commit, task.example].includes(commit),
  );
  const [since, whole] = await Promise.all(
    [before?.commit ?? line.base, line.base].map((from) => pathsBetween(repo, from, line.tree)),
  );
  const isInChange = new Set(whole);
  return (since ?? []).filter((path) => isInChange.has(path));
}

/** Sends back, with no model call, a handoff that got past the commit hook with another's paths in it. */
export async function noticeTrespasses(context: Context, tx: Transaction): Promise<void> {
  for (const change of tx.state.tasks.length > 0 ? [...tx.state.changes] : []) {
    const round = lastRound(change);
    const isUntouched = round?.verdicts.length === 0 && change.attempts.length === 0 && !round.checks?.length;
    if (!round || !isUntouched || change.once || change.clone !== tx.clone || phaseOf(change) !== "in-review") continue;
    const line = { base: round.base, head: round.commit, tree: round.tree };
    const touched = async (task: Task) =>
      (claimOf(task)?.at ?? "") < round.at ? touchedSinceClaim(context.repo, task, line) : [];
    const trespass = await findTrespass(tx, writerOf(change), touched);
    if (trespass) addRefusal(tx, change, [trespass], await readSubject(context, round));
  }
}
