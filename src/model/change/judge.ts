import { PERSON, SYSTEM } from "../config.ts";
import type { EventOf } from "../events/event.ts";
import type { RaisedFinding } from "../events/parts.ts";
import { type Status, severities } from "../grades.ts";
import { titleOf } from "../text.ts";
import type { Change, Finding } from "./change.ts";
import { findingsFor, isBlocking, likeness } from "./findings.ts";

export type NewFinding = Omit<RaisedFinding, "id">;
type Mark = EventOf<"verdict">["earlier"][number];

/** What a reviewer said, before the rules have been applied to it. */
export interface Review {
  status: Status;
  summary: string;
  findings: NewFinding[];
  earlier: Mark[];
}

export type Judgement = Pick<EventOf<"verdict">, "status" | "stated" | "summary" | "findings" | "earlier" | "ignored">;

// Strict, because a new finding that is taken for a waived one is lost.
const SAME_FINDING = 0.8;

/** Gives findings their ids, and lets them overrule the stated status. */
export function judge(change: Change, reviewer: string, review: Review, newId: () => string): Judgement {
  const asked = reviewer === SYSTEM ? [] : findingsFor(change, reviewer);
  const earlier = asked.map((finding) => markOf(finding, review.earlier));
  const waived = change.findings.filter(({ state }) => state === "waived");
  const known = change.findings.filter((finding) => finding.by === reviewer || asked.includes(finding));
  const matches = match(review.findings, [...new Set([...known, ...waived])]);

  const findings: RaisedFinding[] = [];
  const ignored: RaisedFinding[] = [];
  for (const raised of review.findings) {
    const same = matches.get(raised);
    const mark = earlier.find(({ id }) => id === same?.id);
    if (same?.state === "waived") ignored.push({ ...raised, id: same.id });
    else if (!same) findings.push({ ...raised, id: newId() });
    else {
      const severity = mark?.state === "open" && isWorse(same, raised) ? same.severity : raised.severity;
      findings.push({ ...raised, severity, id: same.id });
      if (mark) mark.state = "open";
    }
  }

  const isRaisedAgain = (finding: Finding) => findings.some(({ id }) => id === finding.id);
  const staysOpen = (finding: Finding) => earlier.some(({ id, state }) => id === finding.id && state === "open");
  let isBlocked =
    findings.some(({ severity }) => severity !== "minor") ||
    asked.some((old) => staysOpen(old) && (isRaisedAgain(old) ? old.ruling !== undefined : isBlocking(old)));
  const pressesWaived =
    ignored.length > 0 ||
    review.earlier.some(({ id, state }) => state === "open" && waived.some((old) => old.id === id));
  if (!isBlocked && review.status === "CHANGES_REQUESTED" && !pressesWaived) {
    // The request stands, and the author and the person need something to answer.
    const title = titleOf(review.summary) || "Changes were requested without a blocking finding";
    const detail = review.summary;
    if (!waived.some((old) => likeness(old, { title }) >= SAME_FINDING)) {
      findings.push({ id: newId(), severity: "medium", title, detail });
      isBlocked = true;
    }
  }
  const hasMinor = findings.length > 0 || review.status === "MINOR_ISSUES";
  const status = isBlocked ? "CHANGES_REQUESTED" : hasMinor ? "MINOR_ISSUES" : "APPROVED";
  const stated = status === review.status ? undefined : review.status;
  return {
    status,
    stated,
    summary: review.summary,
    findings,
    earlier,
    ignored: ignored.length > 0 ? ignored : undefined,
  };
}

/** Silence and self-contradiction both mean open, and what the person upheld is not the reviewer's to withdraw. */
function markOf(finding: Finding, marks: Mark[]): Mark {
  const own = marks.filter(({ id }) => id === finding.id);
  const mark = own.find(({ state }) => state === "open") ?? own[0];
  const isUpheld = finding.ruling !== undefined || finding.by === PERSON;
  const state = !mark || (mark.state === "withdrawn" && isUpheld) ? "open" : mark.state;
  return { id: finding.id, state, note: mark?.note };
}

/** Pairs each known finding with at most one raised finding: the likest, and among those the nearest. */
function match(raised: NewFinding[], known: Finding[]): Map<NewFinding, Finding> {
  const pairs = raised
    .flatMap((one) =>
      known.map((old) => ({ one, old, score: likeness(one, old), gap: Math.abs((one.line ?? 0) - (old.line ?? 0)) })),
    )
    .filter(({ score }) => score >= SAME_FINDING)
    .sort((a, b) => b.score - a.score || a.gap - b.gap);
  const matches = new Map<NewFinding, Finding>();
  const taken = new Set<Finding>();
  for (const { one, old } of pairs) {
    if (matches.has(one) || taken.has(old)) continue;
    matches.set(one, old);
    taken.add(old);
  }
  return matches;
}

function isWorse(one: NewFinding, other: NewFinding): boolean {
  return severities.indexOf(one.severity) < severities.indexOf(other.severity);
}
