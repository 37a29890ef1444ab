import { type Change, writerOf } from "../model/change/change.ts";
import { blockersOf } from "../model/change/findings.ts";
import { PERSON, SYSTEM } from "../model/config.ts";
import { firstLine } from "../model/text.ts";
import { findingLine } from "./findings.ts";
import { ageText, timeText } from "./format.ts";
import { headlineOf, needsPerson, nextText, turnOf } from "./standing.ts";
import { titleLine } from "./story.ts";
import { cyan, dim, indent, lines, paragraphs, yellow } from "./style.ts";

export interface StatusView {
  changes: Change[];
  /** The changes that a run is driving now. */
  driven: string[];
  /** Plans, tasks, proposals and the chat. */
  shared: string[];
  warnings: string[];
  /** What to type when nothing is open. */
  start: string;
}

const MAX_CHANGES = 30;
const MAX_FINDINGS = 5;

export function statusText(
  { changes, driven, shared, warnings, start }: StatusView,
  reader: string,
  now: Date,
): string {
  const isReaders = (change: Change) => (reader === PERSON ? needsPerson(change) : writerOf(change) === reader);
  const ordered = [...changes.filter(isReaders), ...changes.filter((change) => !isReaders(change))];
  return paragraphs(
    changes.length === 0 && lines("No change is open.", shared.length === 0 && `${cyan("next:")} ${start}`),
    ...ordered.slice(0, MAX_CHANGES).map((change) => changeText(change, driven.includes(change.id), reader, now)),
    changes.length > MAX_CHANGES &&
      `and ${changes.length - MAX_CHANGES} more; \`gitcollab status --json\` has them all`,
    ...shared,
    lines(...warnings.map((warning) => `${yellow("warning:")} ${warning}`)),
  );
}

function changeText(change: Change, isDriven: boolean, reader: string, now: Date): string {
  const name = (who: string) =>
    who === reader ? "you" : who === PERSON ? "the person" : who === SYSTEM ? "the checks" : who;
  const since = change.attempts[0]?.at ?? change.updatedAt;
  const blockers = blockersOf(change);
  const failure = change.hold ? undefined : change.failures.at(-1);
  const isOthers = reader !== PERSON && !change.writers.includes(reader);
  const next =
    isDriven && !needsPerson(change)
      ? `gitcollab show ${change.id} --follow`
      : isOthers
        ? undefined
        : nextText(change, reader);
  const body = lines(
    headlineOf(change),
    dim(`turn: ${turnOf(change).map(name).join(" and ")}, since ${timeText(since, now)} (${ageText(since, now)})`),
    failure && yellow(`last attempt failed: ${firstLine(failure.error)}`),
    ...blockers.slice(0, MAX_FINDINGS).map(findingLine),
    blockers.length > MAX_FINDINGS && `and ${blockers.length - MAX_FINDINGS} more`,
    next && `${cyan("next:")} ${next}`,
  );
  return lines(titleLine(change), indent(body));
}
