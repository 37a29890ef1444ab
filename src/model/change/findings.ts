import { PERSON, SYSTEM } from "../config.ts";
import type { RaisedFinding } from "../events/parts.ts";
import { severities } from "../grades.ts";
import type { Change, Finding, Remark } from "./change.ts";

export function isBlocking(finding: Finding): boolean {
  return finding.state === "open" && (finding.severity !== "minor" || finding.ruling !== undefined);
}

export function blockersOf(change: Change): Finding[] {
  return worstFirst(change.findings.filter(isBlocking));
}

export function openFindings(change: Change): Finding[] {
  return worstFirst(change.findings.filter((finding) => finding.state === "open"));
}

/** The open findings that a reviewer must mark: its own and, unless it reviews cold, those with no other keeper. */
export function findingsFor(change: Change, reviewer: string): Finding[] {
  const panel = [...change.reviewers, ...change.finalReviewers];
  const isCold = change.finalReviewers.includes(reviewer) && change.reviewers.length > 0;
  return openFindings(change).filter(
    ({ by }) => by !== SYSTEM && (by === reviewer || reviewer === PERSON || (!isCold && !panel.includes(by))),
  );
}

/** The author's latest answer, unless a reviewer or the person has spoken since. */
export function standingReply(finding: Finding): Remark | undefined {
  const last = finding.thread.at(-1);
  return finding.state === "open" && (last?.says === "declined" || last?.says === "fixed") ? last : undefined;
}

export function labelOf(finding: Finding): "open" | "fixed" | "withdrawn" | "declined" | "ruled" {
  if (finding.state === "waived") return "ruled";
  if (finding.state !== "open") return finding.state;
  if (finding.ruling) return "ruled";
  return standingReply(finding)?.says === "declined" ? "declined" : "open";
}

type Wording = Pick<RaisedFinding, "file" | "title">;

/** From 0 to 1: the share of their titles' words that two findings in one file have in common. Lines may move. */
export function likeness(one: Wording, other: Wording): number {
  if (one.file !== other.file) return 0;
  const [mine, theirs] = [wordsOf(one.title), wordsOf(other.title)];
  const shared = [...mine].filter((word) => theirs.has(word)).length;
  return shared / (mine.size + theirs.size - shared || 1);
}

function wordsOf(title: string): Set<string> {
  const words = title.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];
  return new Set(words.filter((word) => !/^(the|an|is|are|still|again)$/.test(word)));
}

function worstFirst(findings: Finding[]): Finding[] {
  return findings.toSorted((a, b) => severities.indexOf(a.severity) - severities.indexOf(b.severity));
}
