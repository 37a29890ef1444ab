import { type Change, cannotStart, isStuck, lastRound, writerOf } from "../model/change/change.ts";
import { blockersOf, labelOf } from "../model/change/findings.ts";
import { awaitedBy, judgementOf, phaseOf } from "../model/change/phase.ts";
import { PERSON, SYSTEM } from "../model/config.ts";
import { describeOutcome } from "../model/events/describe.ts";
import { short } from "../model/ids.ts";
import { firstLine } from "../model/text.ts";
import { green, plural, red, yellow } from "./style.ts";

/** Where a change stands, in a line. */
export function headlineOf(change: Change): string {
  const round = lastRound(change);
  const commit = short(round?.commit ?? "");
  if (change.outcome) return describeOutcome(change.outcome);
  switch (phaseOf(change)) {
    case "building":
      return `${writerOf(change)} is building`;
    case "in-review": {
      const awaited = awaitedBy(change);
      if (awaited.includes(PERSON)) return `${commit} waits for the person's verdict`;
      const who = awaited.includes(SYSTEM) ? "the checks" : awaited.join(" and ");
      return change.attempts.length > 0
        ? `${commit} is with ${who}, round ${round?.number}`
        : `${commit} is queued for ${who}, round ${round?.number}`;
    }
    case "changes-requested":
      return `changes requested: ${plural(blockersOf(change).length, "blocking finding")}`;
    case "approved":
      return `${commit} is approved, and awaits acceptance`;
    case "withdrawn":
      return `the handoff ${commit} was withdrawn`;
    case "superseded":
      return `the handoff ${commit} was superseded by a later commit`;
    default:
      return change.hold ? holdText(change.hold) : failsOnBaseText(change);
  }
}

const holdNames = {
  stall: "stalled",
  limit: "at its limit",
  budget: "over budget",
  turns: "at the turn limit",
  quota: "out of quota",
  setup: "broken set-up",
  failed: "paused after failed attempts",
  stopped: "stopped",
};

export function holdText({ reason, text }: NonNullable<Change["hold"]>): string {
  return `${holdNames[reason]}: ${firstLine(text)}`;
}

function failsOnBaseText(change: Change): string {
  const failed = lastRound(change)?.checks?.filter(({ exitCode }) => exitCode !== 0) ?? [];
  return `the reviewers would approve, but ${failed.map(({ name }) => name).join(", ")} fails, on the base too`;
}

export function phaseText(change: Change): string {
  const phase = phaseOf(change);
  const words = phase === "needs-person" ? "needs the person" : phase.replace("-", " ");
  if (phase === "approved" || phase === "landed") return green(words);
  return phase === "in-review" || phase === "building" ? yellow(words) : red(words);
}

/** Whose turn it is. */
export function turnOf(change: Change): string[] {
  if (change.outcome) return [];
  if (phaseOf(change) === "in-review") return awaitedBy(change);
  return change.hold || ["approved", "needs-person"].includes(phaseOf(change)) ? [PERSON] : [writerOf(change)];
}

export function needsPerson(change: Change): boolean {
  return turnOf(change).includes(PERSON);
}

/** What the reader should type next. */
export function nextText(change: Change, reader: string): string | undefined {
  const { id, hold } = change;
  const isWriter = change.writers.includes(reader);
  if (change.outcome) return undefined;
  if (hold && cannotStart(change)) {
    const cause = hold.reason === "quota" ? "once the quota is back" : "once the cause is mended";
    return `${cause}: gitcollab ${change.drive ? `resume ${id}` : "review"}`;
  }
  const isPersonsToRevise =
    writerOf(change) === PERSON && !hold && ["changes-requested", "superseded", "withdrawn"].includes(phaseOf(change));
  if (needsPerson(change) && !isPersonsToRevise)
    return reader === PERSON ? personsMove(change) : "tell the person, who decides what happens next";
  if (phaseOf(change) === "in-review" && change.attempts.length === 0 && reader === PERSON) return "gitcollab review";
  if (["in-review", "building"].includes(phaseOf(change)))
    return isWriter ? "gitcollab wait" : `gitcollab show ${id} --follow`;
  if (!change.branch && change.rounds.length === 0) return `gitcollab resume ${id}`;
  if (!isWriter && change.drive) return `gitcollab resume ${id}`;
  if (!isWriter) return `${writerOf(change)} goes on in its terminal, or unattended with: gitcollab resume ${id}`;
  const handOff = 'gitcollab handoff -m "<what changed>" --wait';
  return judgementOf(change) === "changes-requested"
    ? `fix each finding, or decline it with gitcollab reply <finding> --decline -m "<why>"; then: ${handOff}`
    : handOff;
}

function personsMove(change: Change): string {
  const { id, hold } = change;
  const stuck = blockersOf(change).find(({ by }) => by !== SYSTEM);
  if (phaseOf(change) === "approved") return `gitcollab accept ${id}`;
  if (phaseOf(change) === "in-review")
    return `gitcollab verdict approve ${id}, or: gitcollab verdict request-changes ${id} -m "<why>"`;
  if (!hold)
    return `mend the base and have ${writerOf(change)} rebase, or: gitcollab accept ${id} --override "<reason>"`;
  if (hold.reason === "budget") return `gitcollab resume ${id} --budget <more>`;
  if (!isStuck(change)) return `gitcollab resume ${id}`;
  const direct = `gitcollab resume ${id} -m "<direction>"`;
  return stuck
    ? `gitcollab rule ${stuck.id} --for driver|reviewer, or: ${direct}, or: gitcollab reject ${id}`
    : `${direct}, or: gitcollab reject ${id}`;
}

/** A change for `--json` and other programs. */
export function changeData(change: Change, reader: string): Record<string, unknown> {
  const round = lastRound(change);
  const { id, findings, ...rest } = change;
  return {
    id,
    state: phaseOf(change),
    headline: headlineOf(change),
    turn: turnOf(change),
    next: nextText(change, reader),
    round: round?.number ?? 0,
    commit: round?.commit,
    ...rest,
    findings: findings.map((finding) => ({ ...finding, label: labelOf(finding) })),
  };
}
