import type { Entry } from "../../model/events/event.ts";
import type { Message } from "../../model/talk.ts";
import type { Tally } from "../../model/tally.ts";
import { dateText, timeText } from "../format.ts";
import { bold, dim, paragraphs, table } from "../style.ts";

/** Later lines are indented, so that nothing an agent wrote can pass for another's message. */
export function messageText({ at, by, text }: Pick<Message, "at" | "by" | "text">, now: Date): string {
  const time = timeText(at, now);
  return `${dim(time)}  ${bold(by)}: ${text.replaceAll("\n", `\n${" ".repeat(time.length + 4)}`)}`;
}

/** Messages keep their own Markdown, but can neither forge a heading, leave a fence open nor carry HTML. */
export function chatMarkdown(entries: Entry[]): string {
  const messages = entries.filter((entry) => entry.type === "said");
  return paragraphs(
    ...messages.map(({ at, by, text }) => {
      const time = new Date(at);
      return `### ${dateText(time)} ${time.toTimeString().slice(0, 8)} — ${by.replace(/[^\w.-]/g, "_")}\n\n${containedMarkdown(text)}`;
    }),
  );
}

export function tallyText(tallies: Tally[]): string {
  const rows = tallies.map(({ agent, messages, rounds, verdicts, findings, turns, tokens, costUsd }) =>
    [agent, messages, rounds, verdicts, findings, turns, tokens, costUsd > 0 ? `$${costUsd.toFixed(2)}` : "-"].map(
      String,
    ),
  );
  return table([
    ["agent", "messages", "rounds", "verdicts", "findings", "model turns", "tokens", "cost"].map(bold),
    ...rows,
  ]);
}

export function containedMarkdown(text: string): string {
  // Only a fenced block that is closed, and whose lines could not be taken for our headings, stays one.
  return text
    .split(/(^```[\w+-]*\n(?:(?! {0,3}```|### ).*\n)*```$)/m)
    .map((part, index) =>
      index % 2 === 1
        ? part
        : part
            .replaceAll("<", "&lt;")
            .replaceAll("![", "!\\[")
            .replace(/^([\s>*+-]*?)(#|```|~~~|=+\s*$|-{2,}\s*$)/gm, "$1\\$2"),
    )
    .join("");
}
