import type { Change, Finding, Round } from "../model/change/change.ts";
import { citationOf } from "../model/change/note.ts";
import { proofOf, proofText } from "../model/change/proof.ts";
import { describe } from "../model/events/describe.ts";
import type { Entry } from "../model/events/event.ts";
import { short } from "../model/ids.ts";
import type { Story } from "../model/story.ts";
import { oneLine } from "../model/text.ts";
import { fateText, remarkText } from "./findings.ts";
import { dateText, timeText } from "./format.ts";
import { headlineOf } from "./standing.ts";
import { lines, paragraphs, toPlain } from "./style.ts";

/** Fit for a pull request's description. What agents and people wrote stays text: no markup, link or mention. */
export function storiesMarkdown(stories: Story[], now: Date): string {
  return paragraphs(
    ...stories.map((story) =>
      story.kind === "change"
        ? changeMarkdown(story.change, now)
        : paragraphs(...story.entries.map((entry) => entryMarkdown(entry))),
    ),
  );
}

function entryMarkdown(entry: Entry): string {
  const when = entry.at ? `${dateText(new Date(entry.at))} ${timeText(entry.at, new Date(entry.at))}` : "undated";
  return paragraphs(`### ${when} — ${inline(entry.by ?? "unknown")}`, block(describe(entry)));
}

function changeMarkdown(change: Change, now: Date): string {
  const { id, title, author, target, rounds, findings, directions } = change;
  const intent = (change.task ?? rounds[0]?.intent ?? "").trim();
  const rest = intent.startsWith(`${title}\n`) || intent === title ? intent.slice(title.length) : intent;
  return paragraphs(
    `## ${inline(title)}`,
    block(rest),
    `Change \`${id}\` by ${inline(author)} for ${inline(target)}. As of ${dateText(now)}: ${inline(headlineOf(change))}.`,
    listed("Ruled out", [...new Set(rounds.flatMap(({ ruledOut }) => ruledOut))].map(inline)),
    listed("Review", rounds.map(roundMarkdown)),
    listed("Findings", findings.map(findingMarkdown)),
    listed("Directions", directions.map(inline)),
  );
}

function roundMarkdown(round: Round): string {
  const proof = proofOf(round);
  const checks = (round.checks ?? []).map(({ name, exitCode }) => `${name} ${exitCode === 0 ? "passed" : "failed"}`);
  return lines(
    `**Round ${round.number}**, \`${short(round.commit)}\`${round.ended ? `, ${round.ended}` : ""}`,
    checks.length > 0 && `- Checks: ${inline(checks.join(", "))}`,
    proof && `- Proof: ${inline(proofText(proof))}`,
    ...round.verdicts.map(
      ({ status, by, summary }) => `- **${status}** from ${inline(by)}${summary ? `: ${inline(summary)}` : ""}`,
    ),
  );
}

function findingMarkdown(finding: Finding): string {
  const facts = [finding.severity, citationOf(finding), fateText(finding)].filter(Boolean).join(", ");
  return paragraphs(
    `\`${finding.id}\` ${inline(finding.title)} (${inline(facts)})`,
    block(finding.detail),
    lines(...finding.thread.map((remark) => `- ${inline(remarkText(remark))}`)),
  );
}

function listed(title: string, items: string[]): string | false {
  const bullets = items.map((item) => `- ${item.replace(/\n(?=.)/g, "\n  ")}`);
  return items.length > 0 && paragraphs(`### ${title}`, lines(...bullets));
}

function block(text: string): string {
  const parts = text.split(/\n\s*\n/).map((part) => part.split("\n").map(inline).filter(Boolean).join("\\\n"));
  return paragraphs(...parts);
}

function inline(text: string): string {
  return (
    oneLine(toPlain(text))
      .replace(/[\\`*[\]<>&|~$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|^[#+=-]|(?<=^\d+)[.)]|#$/gu, "\\$&")
      // A forge acts on `@name` and "closes #1" whatever the escapes. A word joiner breaks them, and is not seen.
      .replace(/@(?=\w)|#(?=\d)|:(?=\/\/)|\bwww(?=\.)/gi, "$&\u2060")
  );
}
