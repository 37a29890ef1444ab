import { short } from "../../model/ids.ts";
import { oneLine } from "../../model/text.ts";
import { dim, green, indent, lines, paragraphs, plural, red } from "../style.ts";

/** One commit of a range. An approved one stands for the commits below it that belong to the same change. */
export interface Step {
  commit: string;
  title: string;
  /** `empty`: a commit or merge that adds nothing of its own. */
  state: "approved" | "empty" | "override" | "unapproved";
  reason?: string;
  changes: { id: string; round: number; reviewers: string[]; waived: number }[];
}

export interface Verification {
  range: string;
  commits: number;
  /** Oldest first. */
  steps: Step[];
  hasJournal: boolean;
}

export function isUncovered({ state }: Step): boolean {
  return state === "override" || state === "unapproved";
}

export function verificationText({ range, commits, steps, hasJournal }: Verification): string {
  const uncovered = steps.filter(isUncovered).length;
  return paragraphs(
    lines(...steps.map(stepText)),
    lines(
      uncovered === 0
        ? `${green("Verified")} ${range}: ${plural(commits, "commit")}, and an approval for all that changed.`
        : `${red("Not verified")} ${range}: no approval covers ${uncovered} of ${plural(commits, "commit")}.`,
      !hasJournal && "This clone has no journal; `gitcollab sync --pull` fetches it.",
    ),
  );
}

function stepText(step: Step): string {
  const approvals = step.changes.map(({ id, round, reviewers, waived }) => {
    const by = reviewers.join(" and ");
    const how =
      waived > 0 ? `reviewed by ${by}, with ${plural(waived, "finding")} waived by the person` : `approved by ${by}`;
    return `${id}, round ${round}, ${how}`;
  });
  const detail = oneLine(step.reason ?? approvals.join("; "));
  return lines(
    `${isUncovered(step) ? red("✗") : green("✓")} ${short(step.commit)}  ${step.title}`,
    indent(isUncovered(step) ? detail : dim(detail), 11),
  );
}
