import type { Project } from "../git/repo.ts";
import type { CheckResult } from "../model/events/parts.ts";
import { findPasses, storePass } from "./checks-cache.ts";
import type { Checkout } from "./pool-paths.ts";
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
  const results: CheckResult[] = [];
  for (const [position, { name, command, key, pass }] of checks.entries()) {
    if (position > lastToRun) {
      if (pass) results.push(pass);
      continue;
    }
    const result = { name, command, ...(await runScript(project, checkout, command, watch)) };
    storePass(project, key, result);
    results.push(result);
  }
  return results.filter(isWanted);
}

/** The results, when every check has passed on this tree before. */
export function findCachedChecks(project: Project, tree: string): CheckResult[] | undefined {
  const passes = findPasses(project, tree).map(({ pass }) => pass);
  return passes.every((pass) => pass !== undefined) ? passes : undefined;
}
