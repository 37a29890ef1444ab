import type { Change, Round } from "../model/change/change.ts";
import { SYSTEM } from "../model/config.ts";
import type { ChangeEvent } from "../model/events/change.ts";
import { describe } from "../model/events/describe.ts";
import { short } from "../model/ids.ts";
import type { ChangeStory, Story } from "../model/story.ts";
import { clip, oneLine } from "../model/text.ts";
import { fateText, findingLine } from "./findings.ts";
import { statusText, timeText } from "./format.ts";
import { phaseText } from "./standing.ts";
import { bold, dim, green, indent, lines, red } from "./style.ts";

export function titleLine(change: Change): string {
  const reviewers = [...change.reviewers, ...change.finalReviewers].join(", ");
  return `${bold(change.id)}  ${oneLine(change.title)}   ${dim(reviewers ? `${change.author} → ${reviewers}` : change.author)}   ${phaseText(change)}`;
}

/** A change's rounds, findings and outcome at a glance. */
export function storyText(story: Story, now: Date): string {
  if (story.kind === "change") return changeText(story, now);
  const [entry] = story.entries;
  return `${dim(entry.at ? timeText(entry.at, now) : "--:--")}  ${oneLine(describe(entry))}`;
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
    const [first, ...more] = lost[event.id]
      ? [dim(`did not apply (${lost[event.id]}): ${brief(event)}`)]
      : rowsFor(change, event);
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

function brief(event: ChangeEvent): string {
  return clip(oneLine(describe(event)), 300);
}
