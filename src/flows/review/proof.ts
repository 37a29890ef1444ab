import type { FileDiff } from "../../git/diff.ts";
import { readCommit } from "../../git/history.ts";
import { commitPaths } from "../../git/overlay.ts";
import type { Round } from "../../model/change/change.ts";
import { isTestPath } from "../../model/change/proof.ts";
import type { Proof } from "../../model/events/change.ts";
import type { CheckResult } from "../../model/events/parts.ts";
import { CollabError } from "../../system/errors.ts";
import { findCachedChecks } from "../../workspace/checks.ts";
import { checkCommit } from "../check.ts";
import type { Context } from "../context.ts";
import type { Watch } from "../watched.ts";

const MAX_NAMED = 50;

/** Whether a check that passes at the handoff, and on the base, fails on the base with only the test files applied. */
export async function prove(
  context: Context,
  watch: Watch,
  round: Round,
  files: FileDiff[],
  atHandoff: CheckResult[],
): Promise<Proof> {
  const testFiles = files.filter(({ path }) => isTestPath(path));
  const tests = testFiles.filter(({ status }) => status !== "deleted").map(({ path }) => path);
  const about = { commit: round.commit, tests: tests.slice(0, MAX_NAMED) };
  if (atHandoff.length === 0) return { result: "no-checks", ...about };
  if (tests.length === 0) return { result: "no-tests", ...about };
  if (testFiles.length === files.length) return { result: "only-tests", ...about };
  const passing = namesOf(atHandoff.filter(({ exitCode }) => exitCode === 0));
  if (passing.length === 0) return { result: "fails-anyway", ...about, failed: namesOf(atHandoff) };

  const failuresOn = async (commit: string, only: string[]) => {
    const subject = await readCommit(context.repo, commit);
    if (findCachedChecks(context, subject.tree)) return [];
    return (await checkCommit(context, watch, subject, only)).filter(({ exitCode }) => exitCode !== 0);
  };
  try {
    watch.onActivity({ kind: "note", text: "trying the change's tests without the rest of it" });
    const paths = testFiles.flatMap(({ path, from }) => (from && isTestPath(from) ? [from, path] : path));
    const failing = await failuresOn(await commitPaths(context.repo, round.base, round.commit, paths), passing);
    if (failing.length === 0) return { result: "passes-without", ...about };
    const anyway = namesOf(await failuresOn(round.base, namesOf(failing)));
    const telling = failing.filter(({ name }) => !anyway.includes(name));
    if (telling.length === 0) return { result: "fails-anyway", ...about, failed: anyway };
    return { result: "proved", ...about, failed: namesOf(telling), output: telling.at(-1)?.output };
  } catch (error) {
    if (!(error instanceof CollabError) || watch.signal.aborted) throw error;
    return { result: "not-run", ...about, output: error.message };
  }
}

function namesOf(results: CheckResult[]): string[] {
  return results.map(({ name }) => name);
}
