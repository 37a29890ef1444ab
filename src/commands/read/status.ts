import type { Context } from "../../flows/context.ts";
import { look } from "../../flows/dispatch.ts";
import { findStaleTip } from "../../flows/land/coverage.ts";
import type { Survey } from "../../flows/survey.ts";
import { phaseOf } from "../../model/change/phase.ts";
import { short } from "../../model/ids.ts";
import { isHolderAlive } from "../../store/liveness.ts";
import { changeData } from "../../views/standing.ts";
import { statusText } from "../../views/status.ts";
import { plural } from "../../views/style.ts";
import type { Outcome } from "../definition.ts";

export async function status(context: Context): Promise<Outcome> {
  const { caller, repo } = context;
  const found = await look(context);
  const { changes } = found.state;
  const driven = changes.filter(({ drive }) => drive && isHolderAlive(repo, drive.holder)).map(({ id }) => id);
  const warnings = await findWarnings(context, found);
  return {
    data: { caller: caller.name, changes: changes.map((change) => changeData(change, caller.name)), warnings },
    text: statusText({ changes, driven, warnings, start: firstStep(context) }, caller.name, context.now()),
  };
}

async function findWarnings({ repo }: Context, found: Survey): Promise<string[]> {
  const { changes, skipped } = found.state;
  const warnings = found.problems.map(
    ({ worktree, error }) => `${worktree.branch ?? worktree.path}: ${error.message}; ${error.hint}`,
  );
  for (const change of changes.filter((each) => phaseOf(each) === "approved")) {
    const tip = await findStaleTip(repo, found, change);
    if (tip) warnings.push(`the approval of ${change.id} does not cover ${short(tip)}, where its branch is now`);
  }
  if (skipped.unreadable > 0)
    warnings.push(
      `the journal has ${plural(skipped.unreadable, "event")} that this release cannot read; upgrade gitcollab`,
    );
  return warnings;
}

function firstStep({ approved, caller }: Context): string {
  if (!approved) return "gitcollab init";
  if (caller.kind === "agent") return 'when your work is ready: gitcollab handoff -m "<what and why>" --wait';
  return 'gitcollab open <agent>, or unattended: gitcollab run "<task>"';
}
