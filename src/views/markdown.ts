import type { Change, Finding, Round } from "../model/change/change.ts";
import { citationOf } from "../model/change/note.ts";
import { proofOf, proofText } from "../model/change/proof.ts";
import { decisionOf } from "../model/decisions.ts";
import { describe } from "../model/events/describe.ts";
import type { Entry } from "../model/events/event.ts";
import { short } from "../model/ids.ts";
import type { Plan } from "../model/plan.ts";
import type { Story } from "../model/story.ts";
import type { Task } from "../model/task.ts";
import { firstLine, oneLine } from "../model/text.ts";
import { fateText, remarkText } from "./findings.ts";
import { dateText, timeText } from "./format.ts";
import { planState } from "./share/plan.ts";
import { headlineOf } from "./standing.ts";
import { lines, paragraphs, toPlain } from "./style.ts";

/** Fit for a pull request's description. What agents and people wrote stays text: no markup, link or mention. */
export function storiesMarkdown(stories: Story[], now: Date): string {
  return paragraphs(...stories.map((story) => storyMarkdown(story, now)));
}

function storyMarkdown(story: Story, now: Date): string {
  switch (story.kind) {
    case "change":
      return changeMarkdown(story.change, now);
    case "task":
      return taskMarkdown(story.task);
    case "plan":
      return planMarkdown(story.plan);
    case "entry":
      return entryMarkdown(story.entries[0]);
  }
}

function entryMarkdown(entry: Entry): string {
  const when = entry.at ? `${dateText(new Date(entry.at))} ${timeText(entry.at, new Date(entry.at))}` : "undated";
  const text = entry.type === "said" ? entry.text : entry.type === "decided" && `Decided: ${decisionOf(entry)?.text}`;
  return paragraphs(`### ${when} — ${inline(entry.by ?? "unknown")}`, block(text || describe(entry)));
}

function taskMarkdown({ id, by, title, description, ruledOut, notes, standing }: Task): string {
  return paragraphs(
    heading(title, description),
    `Task \`${id}\` by ${inline(by)}: ${standing.state.replace("-", " ")}.`,
    listed("Ruled out", ruledOut.map(inline)),
    listed(
      "Notes",
      notes.map((note) => inline(`${note.by}: ${note.text}`)),
    ),
  );
}

function planMarkdown(plan: Plan): string {
  const { id, architect, challenger, draft } = plan;
  return paragraphs(
    heading(plan.title, plan.goal),
    `Plan \`${id}\` by ${inline(architect)}, challenged by ${inline(challenger)}: ${planState(plan).replace("-", " ")}.`,
    block(draft?.approach ?? ""),
    listed("Slices", draft?.slices.map(({ title, description }) => inline(`${title}: ${description}`)) ?? []),
    listed("Trade-offs", draft?.tradeoffs.map(inline) ?? []),
    listed("Risks", draft?.risks.map(inline) ?? []),
    listed("Directions", plan.interjections.map(inline)),
  );
}

/** A title is mostly the first line of its text, which is then not said twice. */
function heading(title: string, text: string): string {
  const rest = firstLine(text) === title ? text.trim().slice(title.length) : text;
  return paragraphs(`## ${inline(title)}`, block(rest));
}

function changeMarkdown(change: Change, now: Date): string {
  const { id, title, author, target, rounds, findings, directions } = change;
  return paragraphs(
    heading(title, change.task ?? rounds[0]?.intent ?? ""),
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
