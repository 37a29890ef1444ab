import type { Change, Finding } from "../../model/change/change.ts";
import { standingReply } from "../../model/change/findings.ts";
import { citationOf } from "../../model/change/note.ts";

type Part = string | false | undefined | 0;

export function compose(...parts: Part[]): string {
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

/** Nothing where the section has no text. */
export function section(title: string, ...parts: Part[]): string | undefined {
  return parts.some(Boolean) ? compose(`## ${title}`, ...parts).trimEnd() : undefined;
}

export function bullets(items: string[]): string {
  return items.map((item) => `- ${item.replaceAll("\n", "\n  ")}`).join("\n");
}

/** In a fence that nothing inside can close, so that quoted text stays a quotation. */
export function fenced(text: string, language = ""): string {
  const longest = (text.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

/** A finding with the last word on it, not its whole history. */
export function findingText(finding: Finding): string {
  const reply = standingReply(finding);
  const retort = finding.thread.findLast(({ says, text }) => says === "open" && text && text !== finding.detail);
  return [
    [finding.id, finding.severity, citationOf(finding), finding.title].filter(Boolean).join(" | "),
    finding.detail,
    retort && `Still open in round ${retort.round}: ${retort.text}`,
    reply && `The author's answer (${reply.says}): ${reply.text}`,
    finding.ruling && `The person has upheld this, so it blocks until it is met. ${finding.ruling.text}`,
  ]
    .filter(Boolean)
    .join("\n");
}

export function rulingsSection({ findings, directions }: Change): string | undefined {
  const waived = findings
    .filter(({ state }) => state === "waived")
    .map(
      (finding) =>
        `Waived, and not to be raised again: ${citationOf(finding)} ${finding.title}. ${finding.ruling?.text}`,
    );
  return section("The person's rulings, which bind author and reviewer", bullets([...waived, ...directions]));
}

export function adviceSection(advice: string[]): string | undefined {
  return section("Earlier decisions (advice, not rules: check that they still hold)", bullets(advice));
}
