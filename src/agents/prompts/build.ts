import { type Change, lastRound } from "../../model/change/change.ts";
import { artifactOf } from "../../model/change/files.ts";
import { openFindings } from "../../model/change/findings.ts";
import { adviceSection, bullets, compose, fenced, findingText, rulingsSection, section } from "./parts.ts";

export function buildPrompt(change: Change, driver: string, advice: string[], isMerging = false): string {
  const round = lastRound(change);
  const open = openFindings(change);
  const files = change.drive?.files ?? [];
  const kind =
    files.length > 0 ? `${artifactOf(files)} work` : "this kind of work (code, plan, architecture or design)";
  return compose(
    `You are ${driver}, working unattended in your own git worktree, which is the current folder. Edit the files and run the tests. Do not commit and do not run gitcollab: when your turn ends, everything in the folder is committed and another agent reviews it, so leave no scratch files. Nobody can answer a question now; decide, and say what you decided.`,
    round
      ? `You are revising "${change.title}". The change so far is \`git diff ${round.base} HEAD\`.`
      : section(
          "Task",
          fenced(change.task ?? change.title),
          `If the project has a skill that fits ${kind}, use the one that fits best.`,
        ),
    isMerging &&
      `The branch ${change.target} has moved on, and is now merged into this folder. Where there are conflict markers, resolve them by editing the files. Do not rebase or abort the merge.`,
    section("Files to work on", bullets(files)),
    section(
      "Open findings, worst first",
      open.length > 0 &&
        "Check each against the code before you agree. Fix it, or decline it with a reason that cites file and line. Minor findings may wait.",
      bullets(open.map(findingText)),
    ),
    rulingsSection(change),
    adviceSection(advice),
    `## Your answer

End with one JSON object, with these keys:
- "subject": a commit subject for this turn's work, in the project's style.
- "summary": what you did and why, and what you ruled out.
- "replies": for each open finding, its "id", an "answer" (fixed or declined) and a "text" that says how or why.`,
  );
}
