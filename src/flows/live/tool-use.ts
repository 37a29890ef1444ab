import { basename, resolve } from "node:path";
import { lastRound } from "../../model/change/change.ts";
import { phaseOf } from "../../model/change/phase.ts";
import { cloneIdOf } from "../../store/clone.ts";
import { loadState } from "../../store/snapshot.ts";
import type { CollabError } from "../../system/errors.ts";
import { isWithin } from "../../system/files.ts";
import { realPathOf } from "../../system/folders.ts";
import { headlineOf } from "../../views/standing.ts";
import type { Context } from "../context.ts";
import { refuseCommit } from "../handoff/guard.ts";
import { readOnlyError } from "../handoff/whereabouts.ts";
import { findUntold, markTold } from "./told.ts";

/** Why an edit must not be made in a checkout that has the hooks' marker. One without a path is taken to be in it. */
export async function refuseEdit(context: Context, path: string | undefined): Promise<CollabError | undefined> {
  const { repo } = context;
  if (path && !isWithin(repo.cwd, realPathOf(resolve(repo.cwd, path)))) return undefined;
  const clone = cloneIdOf(repo);
  const change = (await loadState(repo)).changes.find(
    (each) => each.clone === clone && phaseOf(each) === "in-review" && lastRound(each)?.worktree === basename(repo.cwd),
  );
  // Git is asked only about a handoff that is not recorded yet, or a marker that was left behind.
  return change ? readOnlyError(change) : refuseCommit(context);
}

/** A `wait` inside Codex's sandbox can record nothing, so what it printed is taken from the tool's output. */
export async function noticeResults(context: Context, output: string): Promise<void> {
  const read = (await findUntold(context)).filter((change) => {
    const verdicts = lastRound(change)?.verdicts.map(({ by, round }) => `from ${by}, round ${round},`) ?? [];
    const open = change.findings.filter(({ state }) => state === "open").map(({ id }) => id);
    const parts = [change.id, headlineOf(change), ...verdicts, ...open];
    return verdicts.length > 0 && parts.every((part) => output.includes(part));
  });
  await markTold(context, read);
}
