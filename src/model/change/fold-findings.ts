import { PERSON, SYSTEM } from "../config.ts";
import type { EventOf } from "../events/event.ts";
import type { RaisedFinding } from "../events/parts.ts";
import { type Change, type Finding, lastRound } from "./change.ts";
import { findingsFor, isBlocking } from "./findings.ts";

/** Adds a finding, or opens again the one that has its id. */
export function raise(change: Change, raised: RaisedFinding, by: string): void {
  const round = lastRound(change)?.number ?? 0;
  const known = findFinding(change, raised.id);
  // Not a spread: V8 is far slower to add keys after one, which shows when a long journal is folded.
  if (!known) change.findings.push(Object.assign({}, raised, { by, round, state: "open" as const, thread: [] }));
  else if (known.state !== "waived") {
    Object.assign(known, { severity: raised.severity, line: raised.line, missing: raised.missing });
    Object.assign(known, { state: "open", closedIn: undefined }, by === SYSTEM && { detail: raised.detail });
    known.thread.push({ by, round, says: "open", text: by === SYSTEM ? "" : raised.detail });
  }
}

export function applyVerdict(change: Change, verdict: EventOf<"verdict">): void {
  const round = lastRound(change);
  if (!round) return;
  const asked = verdict.by === SYSTEM ? [] : findingsFor(change, verdict.by);
  const keptOpen = verdict.by === PERSON ? [] : round.verdicts.flatMap(({ blockers }) => blockers);
  for (const { id, state, note } of verdict.earlier) {
    const finding = findFinding(change, id);
    if (!finding || finding.state === "waived" || verdict.findings.some((raised) => raised.id === id)) continue;
    // Reviewers who work side by side can share a finding; it stays open if either of them says so.
    if (state === "open") Object.assign(finding, { state, closedIn: undefined });
    else if (asked.includes(finding) && !keptOpen.includes(id))
      Object.assign(finding, { state, closedIn: round.number });
    finding.thread.push({ by: verdict.by, round: round.number, says: state, text: note ?? "" });
  }
  for (const raised of verdict.findings) raise(change, raised, verdict.by);
  const judged = [...asked, ...verdict.findings, ...verdict.earlier].map(({ id }) => id);
  const blockers = change.findings.filter((finding) => isBlocking(finding) && judged.includes(finding.id));
  round.verdicts.push(Object.assign({}, verdict, { blockers: blockers.map(({ id }) => id) }));
}

export function applyReply(change: Change, { finding, by, answer, text }: EventOf<"reply">): void {
  findFinding(change, finding)?.thread.push({ by, round: lastRound(change)?.number ?? 0, says: answer, text });
}

export function applyRuling(change: Change, { finding: id, by, side, text }: EventOf<"ruling">): void {
  const finding = findFinding(change, id);
  if (!finding) return;
  const round = lastRound(change)?.number ?? 0;
  finding.ruling = { side, text };
  finding.thread.push({ by, round, says: "ruled", text });
  Object.assign(
    finding,
    side === "driver" ? { state: "waived", closedIn: round } : { state: "open", closedIn: undefined },
  );
}

function findFinding(change: Change, id: string): Finding | undefined {
  return change.findings.find((finding) => finding.id === id);
}
