import { phaseOf } from "../model/change/phase.ts";
import { short } from "../model/ids.ts";
import { withHint } from "../system/errors.ts";
import { plural } from "../views/style.ts";
import { hasInterruptedMove } from "../workspace/move.ts";
import type { Context } from "./context.ts";
import { findStaleTip } from "./land/coverage.ts";
import { findConflicts } from "./share/conflicts.ts";
import type { Survey } from "./survey.ts";

/** What the person should know that is no state of any one change. */
export async function findWarnings({ repo }: Context, found: Survey): Promise<string[]> {
  const { changes, skipped } = found.state;
  const warnings = found.problems.map(
    ({ worktree, error }) => `${worktree.branch ?? worktree.path}: ${withHint(error, "; ")}`,
  );
  for (const { path } of found.worktrees.filter(hasInterruptedMove))
    warnings.push(
      `an update of the files in ${path} was cut short; \`gitcollab init\` takes back what git had written`,
    );
  for (const change of changes.filter((each) => phaseOf(each) === "approved")) {
    const tip = await findStaleTip(repo, found, change);
    if (tip) warnings.push(`the approval of ${change.id} does not cover ${short(tip)}, where its branch is now`);
  }
  for (const conflict of await findConflicts(repo, changes)) {
    warnings.push(`${conflict.changes.join(" and ")} would conflict, in ${conflict.paths.slice(0, 5).join(", ")}`);
  }
  if (skipped.unreadable > 0)
    warnings.push(
      `the journal has ${plural(skipped.unreadable, "event")} that this release cannot read; upgrade gitcollab`,
    );
  return warnings;
}
