import { type Context, openContext } from "../flows/context.ts";
import { isRebasing } from "../git/reflog.ts";
import { openBell } from "../system/bell.ts";
import { omitEnv } from "../system/env.ts";
import { explain } from "../system/errors.ts";
import { errorText } from "../views/error.ts";
import { readSlips, takeTicket } from "../workspace/marker.ts";
import { terminalSession } from "./terminal.ts";

/** Tells hooks/hook.sh to refuse the commit. Any other failure only warns. */
const REFUSED = 75;
/** A rebase that stands still for longer is left to the next command. */
const LONGEST_PAUSE_MS = 3_600_000;

/** What the sh hooks and dispatch start: `hook` with pre-commit, post-commit, post-commit-early, post-rewrite or work. */
export async function runGitHook(name: string | undefined): Promise<number> {
  const terminal = terminalSession(false);
  const env = omitEnv(terminal.env, (variable) => variable.startsWith("GIT_AUTHOR_"));
  try {
    const opening = openContext({ ...terminal, env, surface: "hook", prompter: undefined });
    if (name === "pre-commit") {
      const [context, { refuseCommit }] = await Promise.all([opening, import("../flows/handoff/guard.ts")]);
      const refusal = await refuseCommit(context, env.GIT_INDEX_FILE);
      if (refusal) terminal.progress(errorText(refusal));
      return refusal ? REFUSED : 0;
    }
    const [context, { work }] = await Promise.all([opening, import("../flows/worker.ts")]);
    if (name === "post-commit-early" && takeTicket(context.repo.ownGitDir)) return 0;
    if (name === "post-rewrite") await untilRebaseEnds(context);
    if (!context.approved) return 0;
    await work(context);
    // A rebase that began right after the commit has hidden it, and one that is aborted ends with no hook.
    if (name !== "work" && readSlips(context.repo.ownGitDir).length > 0 && (await untilRebaseEnds(context)))
      await work(context);
    return 0;
  } catch (thrown) {
    const error = explain(thrown);
    if (!error) throw thrown;
    terminal.progress(errorText(error));
    return 1;
  }
}

/** Git runs post-rewrite before it tidies up, and a commit can be typed long before that. False when it gives up. */
async function untilRebaseEnds({ repo, signal }: Context): Promise<boolean> {
  const bell = openBell([repo.ownGitDir]);
  while (isRebasing(repo.ownGitDir) && (await bell.next(LONGEST_PAUSE_MS, signal)));
  bell.close();
  return !isRebasing(repo.ownGitDir);
}
