import { type Checkout, forceCheckout } from "../git/checkout.ts";
import { resolveRevision } from "../git/refs.ts";
import type { Project } from "../git/repo.ts";
import { placeOf } from "../git/worktree-list.ts";
import type { CheckResult } from "../model/events/parts.ts";
import { findPasses, storePass } from "./checks-cache.ts";
import { checkoutLost } from "./pool.ts";
import { isPoolPath } from "./pool-paths.ts";
import { runScript, type Watch } from "./sandbox/script.ts";

/**
 * Runs the checks in a prepared checkout of `tree`. A check may need what an earlier one built, so all that come before
 * one that has to run are run too, cached or not, named in `only` or not.
 */
export async function runChecks(
  project: Project,
  checkout: Checkout,
  tree: string,
  { only, ...watch }: Watch & { only?: string[] },
): Promise<CheckResult[]> {
  const checks = findPasses(project, tree);
  const isWanted = ({ name }: { name: string }) => !only || only.includes(name);
  const lastToRun = checks.findLastIndex((check) => isWanted(check) && !check.pass);
  const place = isPoolPath(project, checkout.path) ? placeOf(project.repo, checkout) : undefined;
  const results: CheckResult[] = [];
  for (const [position, { name, command, key, pass }] of checks.entries()) {
    if (position > lastToRun) {
      if (pass) results.push(pass);
      continue;
    }
    const result = { name, command, ...(await runScript(project, checkout, command, watch)) };
    if (place && (await resolveRevision(place, "HEAD^{tree}")) !== tree) throw checkoutLost(checkout);
    storePass(project, key, result);
    results.push(result);
  }
  // A reviewer who comes next must read the commit, not what a check made of it.
  if (place && lastToRun >= 0) await forceCheckout(place, "HEAD");
  return results.filter(isWanted);
}

/** The results, when every check has passed on this tree before. */
export function findCachedChecks(project: Project, tree: string): CheckResult[] | undefined {
  const passes = findPasses(project, tree).map(({ pass }) => pass);
  return passes.every((pass) => pass !== undefined) ? passes : undefined;
}
