import type { Change, Round } from "../model/change/change.ts";
import { SYSTEM } from "../model/config.ts";
import { decisionOf } from "../model/decisions.ts";
import type { ChangeEvent } from "../model/events/change.ts";
import { describe, subjectOf } from "../model/events/describe.ts";
import type { Entry, Event } from "../model/events/event.ts";
import { short } from "../model/ids.ts";
import type { ChangeStory, Story } from "../model/story.ts";
import { clip, oneLine } from "../model/text.ts";
import { fateText, findingLine } from "./findings.ts";
import { statusText, timeText } from "./format.ts";
import { planLine } from "./share/plan.ts";
import { messageText } from "./share/talk.ts";
import { taskLine } from "./share/task.ts";
import { phaseText } from "./standing.ts";
import { bold, dim, green, indent, lines, red } from "./style.ts";

export function titleLine(change: Change): string {
  const reviewers = [...change.reviewers, ...change.finalReviewers].join(", ");
  return `${bold(change.id)}  ${oneLine(change.title)}   ${dim(reviewers ? `${change.author} → ${reviewers}` : change.author)}   ${phaseText(change)}`;
}

/** Changes, tasks and plans as paragraphs, and the lines of the chat between them. */
export function storiesText(stories: Story[], now: Date): string {
  const isLine = (story: Story | undefined) => story?.kind === "entry";
  return stories
    .map((story, at) => `${at === 0 || (isLine(story) && isLine(stories[at - 1])) ? "" : "\n"}${storyText(story, now)}`)
    .join("\n");
}

/** One entry on its own. */
export function entryText(entry: Entry, now: Date): string {
  if (entry.type === "said") return messageText(entry, now);
  const name = entry.type === "decided" || entry.type === "proposed" ? entry.id : subjectOf(entry);
  const text = entry.type === "decided" ? `${entry.by} decided: ${decisionOf(entry)?.text}` : describe(entry);
  const replaced = entry.type === "decided" && entry.supersedes && dim(`(in place of ${entry.supersedes})`);
  return [dim(entry.at ? timeText(entry.at, now) : "--:--"), name && bold(name), oneLine(text), replaced]
    .filter(Boolean)
    .join("  ");
}

function storyText(story: Story, now: Date): string {
  if (story.kind === "change") return changeText(story, now);
  if (story.kind === "entry") return entryText(story.entries[0], now);
  const shown = story.entries.filter(({ type }) => type !== "plan-turn" && type !== "renewed");
  const rows = shown.map(
    (event) =>
      `  ${dim(timeText(event.at, now))}  ${story.lost[event.id] ? lostText(event, story.lost) : brief(event)}`,
  );
  return lines(story.kind === "task" ? taskLine(story.task) : planLine(story.plan), ...rows);
}

function lostText(event: Event, lost: Record<string, string>): string {
  return dim(`did not apply (${lost[event.id]}): ${brief(event)}`);
}

export function roundLine(round: Round): string {
  const { stat } = round.verdicts.at(-1) ?? {};
  const passed = round.checks?.every(({ exitCode }) => exitCode === 0);
  const verdicts = round.verdicts.map(
    ({ by, status }) => `${statusText(status)}${round.verdicts.length > 1 && by !== SYSTEM ? ` (${by})` : ""}`,
  );
  return [
    `round ${round.number}`,
    short(round.commit),
    stat && `+${stat.added} −${stat.removed}`,
    round.checks?.length && `checks ${passed ? green("✓") : red("✗")}`,
    verdicts.join(", ") || round.ended,
    round.carries && dim(`same patch as ${short(round.carries)}`),
  ]
    .filter(Boolean)
    .join("  ");
}

/** A round as it ends: its verdicts, what it resolved and what it raised. */
export function roundResultText(change: Change, round: Round): string {
  const touched = change.findings.filter(
    (finding) => finding.round === round.number || finding.closedIn === round.number,
  );
  return lines(
    bold(roundLine(round).replace(/^round \d+/, "$&:")),
    ...touched.map((finding) => indent(`${findingLine(finding)}  ${dim(fateText(finding))}`)),
  );
}

function changeText({ change, entries, lost }: ChangeStory, now: Date): string {
  const rows = entries.flatMap((event) => {
    const time = timeText(event.at, now);
    const [first, ...more] = lost[event.id] ? [lostText(event, lost)] : rowsFor(change, event);
    return first ? [`  ${dim(time)}  ${first}`, ...more.map((row) => indent(row, time.length + 6))] : [];
  });
  return lines(titleLine(change), ...rows);
}

function rowsFor(change: Change, event: ChangeEvent): string[] {
  const findingRows = (ids: string[]) =>
    change.findings
      .filter(({ id }) => ids.includes(id))
      .map((finding) => `${findingLine(finding)}   ${dim(fateText(finding))}`);
  if (event.type === "reopened")
    return [`${event.by === SYSTEM ? "sent back at landing" : "reopened"}`, ...findingRows([event.finding.id])];
  if (["attempt", "checks", "verdict", "built", "withdrawn", "superseded", "accepted"].includes(event.type)) return [];
  if (event.type !== "handoff")
    return [`${brief(event)}${event.via ? dim(` (as the person, through ${event.via})`) : ""}`];
  const round = change.rounds.find(({ number }) => number === event.round);
  const raised = round?.verdicts.flatMap(({ findings }) => findings.map(({ id }) => id)) ?? [];
  const fresh = change.findings.filter(({ id, round: number }) => number === event.round && raised.includes(id));
  return round ? [roundLine(round), ...findingRows([...fresh, ...(event.inherits ?? [])].map(({ id }) => id))] : [];
}

function brief(event: Event): string {
  return clip(oneLine(describe(event)), 300);
}
