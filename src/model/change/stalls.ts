import { PERSON, SYSTEM } from "../config.ts";
import type { Draft, EventOf } from "../events/event.ts";
import { type Change, type Finding, isStuck, lastRound, type Round } from "./change.ts";
import { blockersOf, likeness, standingReply } from "./findings.ts";

export type Pause = Draft<EventOf<"paused">>;

const SIMILAR = 0.5;

/** Why the loop must not go on after a round that requested changes. */
export function pauseAfterVerdict(change: Change): Pause | undefined {
  const rounds = countedRounds(change).map((round) => blockersIn(change, round));
  const [first = [], second = [], third] = rounds.slice(-3);
  if (third) {
    const stuck = first.filter((finding) => recurs(finding, second) && recurs(finding, third));
    const share = `${stuck.length} of ${first.length} blocking findings`;
    if (stuck.length * 2 > first.length) return stall(change, "persisting", `${share} outlasted two more rounds`);
    const isAllNew = rounds.map((blockers, at) => bringsOnlyNew(blockers, rounds.slice(0, at).flat()));
    if (isAllNew.slice(-3).every(Boolean))
      return stall(change, "only-new", "three rounds in a row brought only new blocking findings");
  }
  if (rounds.length < change.maxRounds) return undefined;
  return {
    ...question(change),
    reason: "limit",
    text: `no approval within the limit of ${change.maxRounds} round${change.maxRounds === 1 ? "" : "s"}`,
  };
}

/** A stall where the last round's tree is one that was turned down before. */
export function pauseAfterHandoff(change: Change): Pause | undefined {
  const round = lastRound(change);
  const before = countedRounds(change).filter((earlier) => earlier !== round);
  const last = before.at(-1);
  if (!round || round.carries) return undefined;
  if (last?.tree === round.tree) {
    const wasRefused = last.verdicts.some(({ by, blockers }) => by !== SYSTEM && blockers.length > 0);
    return wasRefused && blockersOf(change).length > 0 && !hasNewAnswer(change) ? unchangedStall(change) : undefined;
  }
  const same = before.find(
    ({ tree, verdicts }) => tree === round.tree && verdicts.some(({ status }) => status === "CHANGES_REQUESTED"),
  );
  return same && stall(change, "returned", `round ${round.number} has the same files as round ${same.number}`);
}

/** Whether unchanged files deserve another review. "Fixed" is no answer to a reviewer when nothing has changed. */
export function hasNewAnswer(change: Change): boolean {
  const judged = change.rounds.findLast(({ verdicts }) => verdicts.length > 0)?.number ?? 0;
  return blockersOf(change).some((finding) => {
    const reply = standingReply(finding);
    return reply !== undefined && reply.round >= judged && (reply.says === "declined" || finding.by === SYSTEM);
  });
}

/** The findings on which a stall or the limit asks the person to rule. */
export function stuckFindings(change: Change): Finding[] {
  return isStuck(change) ? blockersOf(change) : [];
}

export function unchangedStall(change: Change, text = "the round changed nothing and answered nothing"): Pause {
  return stall(change, "unchanged", text);
}

/** The rounds that count towards the limit: those that were judged since the person last ruled. */
function countedRounds(change: Change): Round[] {
  return change.rounds.filter(
    ({ number, verdicts }) =>
      number > change.countedFrom && verdicts.some(({ round, by }) => round === number && by !== PERSON),
  );
}

function blockersIn(change: Change, round: Round): Finding[] {
  return change.findings.filter(({ id }) => round.verdicts.some(({ blockers }) => blockers.includes(id)));
}

function bringsOnlyNew(blockers: Finding[], earlier: Finding[]): boolean {
  return blockers.length > 0 && blockers.every((finding) => finding.by !== SYSTEM && !recurs(finding, earlier));
}

function recurs(finding: Finding, among: Finding[]): boolean {
  return among.some((other) => other.id === finding.id || likeness(finding, other) > SIMILAR);
}

function stall(change: Change, kind: NonNullable<Pause["stall"]>, text: string): Pause {
  return { ...question(change), reason: "stall", stall: kind, text };
}

function question(change: Change): Pick<Pause, "type" | "by" | "change" | "findings"> {
  return { type: "paused", by: SYSTEM, change: change.id, findings: blockersOf(change).map(({ id }) => id) };
}
