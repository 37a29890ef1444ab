import { type Change, lastRound, type Verdict, writerOf } from "../model/change/change.ts";
import { blockersOf, openFindings } from "../model/change/findings.ts";
import { judgementOf, phaseOf } from "../model/change/phase.ts";
import { stuckFindings } from "../model/change/stalls.ts";
import { short } from "../model/ids.ts";
import { firstLine } from "../model/text.ts";
import { disputeText, fateText, findingLine, findingText } from "./findings.ts";
import { ageText, spentText, statusText, usageText } from "./format.ts";
import { headlineOf, nextText } from "./standing.ts";
import { roundLine, titleLine } from "./story.ts";
import { bold, cyan, dim, indent, lines, paragraphs, plural, table, yellow } from "./style.ts";

/** What `wait` prints: the last round's verdicts, what is open, and what to type next. */
export function resultText(change: Change, reader: string): string {
  const verdicts = lastRound(change)?.verdicts ?? [];
  return paragraphs(
    lines(titleLine(change), ...verdicts.map(verdictText)),
    openText(change),
    closingText(change, reader),
  );
}

export function verdictText(verdict: Verdict): string {
  const { status, by, round, commit, usage, summary, stated, ignored = [], commands = [] } = verdict;
  return lines(
    `${statusText(status)} from ${by}, round ${round}, ${short(commit)}${usage ? dim(`  ${usageText(usage)}`) : ""}`,
    summary !== "" && indent(summary),
    stated && indent(dim(`it stated ${stated}; the findings decide`)),
    ...ignored.map(({ id, title }) => indent(dim(`raised again, but waived by the person: ${id} ${title}`))),
    ...commands
      .filter(({ seen }) => seen === false)
      .map(({ command }) => indent(yellow(`says it ran this, but was not seen to: ${command}`))),
  );
}

/** The end of an unattended run. */
export function runSummaryText(change: Change, reader: string, now: Date): string {
  const rounds = change.rounds.map((round) => {
    const resolved = change.findings.filter(({ closedIn }) => closedIn === round.number);
    return lines(
      roundLine(round),
      ...resolved.map((finding) => indent(`${findingLine(finding)}  ${dim(fateText(finding))}`, 4)),
    );
  });
  const rulings = change.findings.flatMap(({ id, ruling }) =>
    ruling ? `${id}  ${ruling.side === "direction" ? "direction" : `for the ${ruling.side}`}  ${ruling.text}` : [],
  );
  const facts = table([
    ["driver", writerOf(change)],
    ["reviewer", change.reviewers.join(", ")],
    ...(change.finalReviewers.length > 0 ? [["final reviewer", change.finalReviewers.join(", ")]] : []),
    ["took", `${plural(change.rounds.length, "round")} in ${ageText(change.openedAt, now)}`],
    ["spent", spentText(change.spent)],
  ]);
  const ruled = [...rulings, ...change.directions];
  return paragraphs(
    lines(titleLine(change), indent(facts)),
    indent(lines(...rounds)),
    ruled.length > 0 && lines(bold("Rulings"), indent(lines(...ruled))),
    openText(change),
    closingText(change, reader),
  );
}

export function closingText(change: Change, reader: string): string {
  const next = nextText(change, reader);
  const rest = change.hold?.text.trim().slice(firstLine(change.hold.text).length).trim();
  const isReviewed = change.outcome?.type === "closed" && change.outcome.reason === "reviewed";
  const headline = isReviewed ? `reviewed once: ${judgementOf(change).replace("-", " ")}` : headlineOf(change);
  return lines(bold(headline), rest ? indent(rest) : undefined, next && `${cyan("next:")} ${next}`);
}

function openText(change: Change): string | undefined {
  const open = openFindings(change);
  if (open.length === 0 || phaseOf(change) === "in-review") return undefined;
  const stuck = stuckFindings(change);
  const blockers = blockersOf(change);
  const texts = open.map((finding) => (stuck.includes(finding) ? disputeText(change, finding) : findingText(finding)));
  return lines(bold(blockers.length > 0 ? "Open findings" : "Follow-ups"), indent(lines(...texts)));
}
