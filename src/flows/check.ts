import type { Commit } from "../git/history.ts";
import type { NewFinding } from "../model/change/judge.ts";
import type { CheckResult } from "../model/events/parts.ts";
import { short } from "../model/ids.ts";
import { CollabError } from "../system/errors.ts";
import { findCachedChecks, runChecks } from "../workspace/checks.ts";
import { withCheckout } from "../workspace/pool.ts";
import { prepareCheckout } from "../workspace/prepare.ts";
import type { Watch } from "../workspace/sandbox/script.ts";
import type { Context } from "./context.ts";

type Snapshot = Pick<Commit, "commit" | "tree">;

/** Runs the checks on a commit, and those that fail on `base` too, to tell whose fault that is. Throws if set-up fails. */
export async function checkAgainst(
  context: Context,
  watch: Watch,
  subject: Snapshot,
  base: () => Promise<Snapshot>,
): Promise<CheckResult[]> {
  const results = findCachedChecks(context, subject.tree) ?? (await checkCommit(context, watch, subject));
  const failed = results.filter(({ exitCode }) => exitCode !== 0).map(({ name }) => name);
  if (failed.length === 0) return results;
  const before = await base();
  if (findCachedChecks(context, before.tree)) return results;
  watch.onActivity({ kind: "note", text: `trying the failed checks on the base, ${short(before.commit)}` });
  const onBase = await checkCommit(context, watch, before, failed).catch((error) => {
    // A base that cannot even be set up excuses nothing.
    if (error instanceof CollabError && !watch.signal?.aborted) return [];
    throw error;
  });
  const failsOnBase = (name: string) => onBase.some((result) => result.name === name && result.exitCode !== 0);
  return results.map((result) =>
    result.exitCode !== 0 && failsOnBase(result.name) ? { ...result, failsOnBase: true } : result,
  );
}

/** A finding for each check that the change broke. */
export function brokenChecks(results: CheckResult[]): NewFinding[] {
  return results
    .filter(({ exitCode, failsOnBase }) => exitCode !== 0 && !failsOnBase)
    .map(({ name, command, exitCode, output }) => ({
      severity: "high",
      title: `Check ${name} fails`,
      detail: `\`${command}\` exited with ${exitCode}:\n${output}`.trimEnd(),
    }));
}

export function checkCommit(
  context: Context,
  watch: Watch,
  { commit, tree }: Snapshot,
  only?: string[],
): Promise<CheckResult[]> {
  return withCheckout(context, commit, watch, async (checkout) => {
    const prepared = await prepareCheckout(context, checkout, watch);
    if (!prepared.ok) throw new CollabError(prepared.error, { hint: "`gitcollab config` shows the set-up command" });
    return runChecks(context, checkout, tree, { ...watch, only });
  });
}
