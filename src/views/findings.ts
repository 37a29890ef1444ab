import { type Change, type Finding, type Remark, writerOf } from "../model/change/change.ts";
import { isBlocking, labelOf } from "../model/change/findings.ts";
import { citationOf } from "../model/change/note.ts";
import { oneLine } from "../model/text.ts";
import { bold, cyan, dim, indent, lines, red, yellow } from "./style.ts";

export function findingLine(finding: Finding): string {
  const severity = (isBlocking(finding) ? red : finding.state === "open" ? yellow : dim)(finding.severity);
  const where = citationOf(finding);
  return [bold(finding.id), severity, where && cyan(where), oneLine(finding.title)].filter(Boolean).join("  ");
}

export function fateText(finding: Finding): string {
  if (finding.ruling && finding.state !== "fixed") {
    return finding.ruling.side === "direction" ? "open, with a direction" : `ruled for the ${finding.ruling.side}`;
  }
  if (finding.closedIn !== undefined) return `${finding.state} in round ${finding.closedIn}`;
  return finding.severity === "minor" && labelOf(finding) === "open" ? "follow-up" : labelOf(finding);
}

/** A finding with all that was said about it. */
export function findingText(finding: Finding): string {
  const thread = finding.thread.map(remarkText);
  return lines(
    `${findingLine(finding)}  ${dim(`(${fateText(finding)})`)}`,
    finding.detail !== "" && indent(finding.detail, 4),
    ...thread.map((line) => indent(line, 4)),
  );
}

/** The last that each side said about a finding. */
export function positionsOf(change: Change, { thread, detail, title }: Finding): { reviewer: string; driver?: Remark } {
  return {
    reviewer: thread.findLast(({ says, text }) => says === "open" && text)?.text || detail || title,
    driver: thread.findLast(({ says, by }) => change.writers.includes(by) && (says === "declined" || says === "fixed")),
  };
}

/** Both positions on a stuck finding, then its history. */
export function disputeText(change: Change, finding: Finding): string {
  const { reviewer, driver } = positionsOf(change, finding);
  const history = [`round ${finding.round}: raised by ${finding.by}`, ...finding.thread.map(remarkText)];
  return lines(
    findingLine(finding),
    indent(`${bold(`${finding.by} says:`)} ${reviewer}`, 4),
    indent(
      driver
        ? `${bold(`${writerOf(change)} says:`)} ${driver.says}. ${driver.text}`
        : `${writerOf(change)} has not answered it`,
      4,
    ),
    indent(history.map((line) => dim(oneLine(line))).join("\n"), 6),
  );
}

export function remarkText({ round, by, says, text }: Remark): string {
  return `round ${round}: ${by}: ${says === "open" ? "still open" : says}${text ? `. ${text}` : ""}`;
}
