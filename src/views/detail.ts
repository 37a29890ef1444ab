import type { FileDiff } from "../git/diff.ts";
import type { Activity } from "../model/activity.ts";
import { type Change, lastRound, type Round } from "../model/change/change.ts";
import { proofOf, proofText } from "../model/change/proof.ts";
import type { CheckResult } from "../model/events/parts.ts";
import { short } from "../model/ids.ts";
import type { ChangeStory } from "../model/story.ts";
import { oneLine } from "../model/text.ts";
import { activityText } from "./activity.ts";
import { findingText } from "./findings.ts";
import { durationText, spentText, timeText } from "./format.ts";
import { closingText, verdictText } from "./result.ts";
import { roundLine, titleLine } from "./story.ts";
import { bold, dim, green, indent, lines, paragraphs, red, table, yellow } from "./style.ts";

/** By the id of its attempt. */
export type Transcripts = Record<string, Activity[]>;

const MAX_FILES = 40;

/** One change in full. */
export function detailText(story: ChangeStory, transcripts: Transcripts, reader: string, now: Date): string {
  const { change } = story;
  const stackedOn = lastRound(change)?.stackedOn;
  const facts = [
    `for ${change.target}`,
    change.branch && `on ${change.branch}`,
    stackedOn && `stacked on ${stackedOn}`,
    change.reopens && `reopens ${change.reopens}`,
    spentText(change.spent),
  ];
  const pending = attemptsText(story, transcripts, (round, job) => job === "build" && round === change.rounds.length);
  return paragraphs(
    lines(titleLine(change), dim(facts.filter(Boolean).join(", "))),
    change.task && change.task !== change.title && indent(change.task),
    ...change.rounds.map((round) => roundText(story, round, transcripts, now)),
    pending,
    change.findings.length > 0 && lines(bold("Findings"), indent(lines(...change.findings.map(findingText)))),
    change.directions.length > 0 && lines(bold("Directions"), indent(lines(...change.directions))),
    closingText(change, reader),
  );
}

/** What the person sees before a change lands. */
export function acceptanceText(change: Change, files: FileDiff[], sensitive: string[]): string {
  const round = lastRound(change) as Round;
  const rows = files
    .slice(0, MAX_FILES)
    .map(({ path, added, removed, isBinary }) => [
      oneLine(path),
      isBinary ? "binary" : `${green(`+${added}`)} ${red(`−${removed}`)}`,
    ]);
  const remaining = change.findings.filter(({ state }) => state === "open" || state === "waived");
  return paragraphs(
    lines(titleLine(change), indent(lines(roundLine(round), proofLine(round), ...round.verdicts.map(verdictText)))),
    indent(
      lines(
        table(rows),
        files.length > MAX_FILES && `and ${files.length - MAX_FILES} more`,
        dim(`git diff ${short(round.base)} ${short(round.commit)}`),
      ),
    ),
    sensitive.length > 0 &&
      indent(yellow(`It changes files that steer checks or agents: ${sensitive.map(oneLine).join(", ")}`)),
    indent(lines(...remaining.map(findingText))),
  );
}

function roundText(story: ChangeStory, round: Round, transcripts: Transcripts, now: Date): string {
  const body = lines(
    round.intent,
    ...round.ruledOut.map((text) => `${dim("ruled out:")} ${text}`),
    attemptsText(story, transcripts, (number, job) => number === round.number - (job === "build" ? 1 : 0)) || undefined,
    ...(round.checks ?? []).map(checkText),
    proofLine(round),
    ...round.verdicts.map(verdictText),
  );
  return lines(`${dim(timeText(round.at, now))}  ${roundLine(round)}`, indent(body));
}

/** What each model turn read and ran, and why an attempt failed. */
function attemptsText(
  { entries }: ChangeStory,
  transcripts: Transcripts,
  isWanted: (round: number, job: string) => boolean,
): string {
  const rows = entries.flatMap((event) => {
    if (event.type !== "attempt" || !isWanted(event.round, event.job)) return [];
    const failure = entries.find((other) => other.type === "failure" && other.attempt === event.id);
    const seen =
      event.job === "checks"
        ? []
        : (transcripts[event.id] ?? []).map((activity) => activityText(event.agent, activity));
    return [...seen, ...(failure?.type === "failure" ? [`${red("attempt failed:")} ${failure.error}`] : [])];
  });
  return lines(...rows);
}

function proofLine(round: Round): string | undefined {
  const proof = proofOf(round);
  return proof && (proof.result === "proved" ? green : yellow)(oneLine(proofText(proof)));
}

function checkText({ name, command, exitCode, output, durationMs, cached, failsOnBase }: CheckResult): string {
  const line = `check ${name}: ${command}  ${dim(cached ? "cached" : durationText(durationMs))}`;
  if (exitCode === 0) return `${green("✓")} ${line}`;
  return lines(`${red("✗")} ${line}  exit ${exitCode}${failsOnBase ? ", on the base too" : ""}`, indent(output, 4));
}
