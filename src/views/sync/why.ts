import type { Change, Finding } from "../../model/change/change.ts";
import type { EventOf } from "../../model/events/event.ts";
import { short } from "../../model/ids.ts";
import type { Plan } from "../../model/plan.ts";
import type { Task } from "../../model/task.ts";
import { clip } from "../../model/text.ts";
import { findingText } from "../findings.ts";
import { planText } from "../share/plan.ts";
import { headlineOf } from "../standing.ts";
import { roundLine, titleLine } from "../story.ts";
import { bold, cyan, dim, indent, lines, paragraphs, plural, yellow } from "../style.ts";

/** A change that a line came from, with what bears on the line. */
export interface Origin {
  change: Change;
  near: Finding[];
  task?: Task;
  plan?: Plan;
  decisions: EventOf<"decided">[];
}

export interface Explanation {
  file: string;
  line: number;
  text: string;
  hasJournal: boolean;
  /** The commit that wrote the line; nothing where it is not committed. */
  commit?: string;
  title?: string;
  was?: { file: string; line: number };
  /** A shallow clone's history ends at that commit. */
  isCutOff?: boolean;
  how?: keyof typeof links;
  isCertain?: boolean;
  /** More than one where a stack of changes was squashed. */
  origins: Origin[];
}

const links = {
  handoff: "The commit was handed off in this change.",
  landing: "The commit is this change as it was accepted.",
  patch: "The commit was rebased or squashed; the patch is the one that was reviewed.",
  tree: "The commit was rewritten or squashed; its base and files are those that were reviewed.",
  trailer: "Not certain: only the commit's trailer names this change. Its content is not what was reviewed.",
  title: "Not certain: only a title is the same as in this change. The commit's content is not what was reviewed.",
};

export function explanationText(explanation: Explanation): string {
  const { file, line, text, commit, title, was, how, isCertain, origins } = explanation;
  const hasMoved = was && (was.file !== file || was.line !== line);
  return paragraphs(
    lines(
      `${cyan(`${file}:${line}`)}  ${clip(text.trim(), 200)}`,
      commit && `${short(commit)}  ${title}${hasMoved ? dim(`  (there ${was.file}:${was.line})`) : ""}`,
      how ? (isCertain ? dim : yellow)(links[how]) : unknownText(explanation),
      origins.length > 1 && yellow(`It holds ${origins.length} changes, and it is not certain which wrote this line.`),
    ),
    ...origins.map(originText),
  );
}

function unknownText({ commit, isCutOff, hasJournal }: Explanation): string {
  if (!commit) return "This line is not committed yet.";
  if (isCutOff) return "This shallow clone's history ends there; `git fetch --unshallow` fetches the rest.";
  return hasJournal
    ? "No change on record is known to have written it."
    : "This clone has no journal; `gitcollab sync --pull` fetches it.";
}

function originText({ change, near, task, plan, decisions }: Origin): string {
  const others = change.findings.filter((finding) => !near.includes(finding));
  const ruled = others.filter(({ ruling }) => ruling);
  const asked = task?.description ?? change.task ?? change.rounds[0]?.intent;
  const ruledOut = [...(task ? [task] : []), ...change.rounds, ...decisions].flatMap((each) => each.ruledOut);
  const rest = others.length - ruled.length;
  return paragraphs(
    lines(titleLine(change), indent(lines(...change.rounds.map(roundLine), headlineOf(change)))),
    part("Task", [
      ...(asked ? [asked] : []),
      ...(task?.notes ?? []).map(({ by, text }) => `${dim(`${by} notes:`)} ${text}`),
    ]),
    part(`Plan, of which this is slice ${change.forPlan?.slice}`, plan ? [planText(plan)] : []),
    part("Ruled out", [...new Set(ruledOut)]),
    part(
      "Decided",
      decisions.map(({ by, text, reason }) => `${by}: ${text}${reason ? ` (${reason})` : ""}`),
    ),
    part("Findings near this line", near.map(findingText)),
    part("Rulings elsewhere in the change", ruled.map(findingText)),
    part("Directions", change.directions),
    dim(`${rest > 0 ? `${plural(rest, "more finding")}: ` : ""}gitcollab show ${change.id}`),
  );
}

function part(title: string, items: string[]): string | false {
  return items.length > 0 && lines(bold(title), indent(lines(...items)));
}
