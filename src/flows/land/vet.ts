import { readCommit } from "../../git/history.ts";
import type { Change } from "../../model/change/change.ts";
import type { NewFinding } from "../../model/change/judge.ts";
import { CollabError, Exit } from "../../system/errors.ts";
import { brokenChecks, checkAgainst } from "../check.ts";
import type { Context } from "../context.ts";
import { watchCommands } from "../set-up/watch-commands.ts";
import type { Merge } from "./merge.ts";

export function conflictFinding({ target }: Change, conflicts: string[]): NewFinding {
  const detail = `Catch up with ${target}, resolve the conflicts in ${conflicts.slice(0, 20).join(", ")}, and hand off again.`;
  return { severity: "high", file: conflicts[0], title: `Conflicts with ${target}`, detail };
}

/** Runs the checks on the merge, and gives a finding for each that the change breaks. An override only warns. */
export async function vetMerge(
  context: Context,
  { id, target }: Change,
  merge: Merge,
  { from, override }: { from: string; override?: string },
): Promise<NewFinding[]> {
  const watch = watchCommands(context, `the merge with ${target}`);
  const results = await checkAgainst(context, watch, merge, () => readCommit(context.repo, from)).catch((error) => {
    if (!override || !(error instanceof CollabError) || context.signal.aborted) throw error;
    context.progress(`warning: the checks could not run: ${error.message}`);
    return [];
  });
  const failed = results.filter(({ exitCode }) => exitCode !== 0).map(({ name }) => name);
  if (failed.length === 0) return [];
  if (override) {
    context.progress(`warning: landing by override although these checks fail: ${failed.join(", ")}`);
    return [];
  }
  const broken = brokenChecks(results);
  if (broken.length > 0)
    return broken.map((finding) => ({ ...finding, title: `${finding.title} once merged with ${target}` }));
  throw new CollabError(`these checks fail, with the change and on ${target} without it: ${failed.join(", ")}`, {
    hint: `mend ${target} first, or land it with \`gitcollab accept ${id} --override "<reason>"\``,
    exit: Exit.needsPerson,
  });
}
