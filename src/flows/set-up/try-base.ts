import { resolveRevision } from "../../git/refs.ts";
import { CollabError, withHint } from "../../system/errors.ts";
import type { InitReport } from "../../views/set-up/init.ts";
import { findCachedChecks } from "../../workspace/checks.ts";
import { checkCommit } from "../check.ts";
import type { Context } from "../context.ts";
import { watchCommands } from "./watch-commands.ts";

/** Runs the set-up and the checks on the base just as a review would, so that a broken one shows before any work. */
export async function tryBase(context: Context, commit: string): Promise<InitReport["trial"]> {
  const { repo, config, signal } = context;
  const hasChecks = Object.keys(config.checks).length > 0;
  if (!hasChecks && !config.setup) return undefined;
  const tree = (await resolveRevision(repo, `${commit}^{tree}`)) ?? commit;
  const cached = hasChecks && findCachedChecks(context, tree);
  if (cached) return { checks: cached };
  const watch = watchCommands(context, `a checkout of ${config.base}`);
  try {
    return { checks: await checkCommit(context, watch, { commit, tree }) };
  } catch (error) {
    if (!(error instanceof CollabError) || signal.aborted) throw error;
    return { problem: withHint(error), checks: [] };
  }
}
