import { resumeMerge } from "../../git/checked-out-branch.ts";
import { readCommit } from "../../git/history.ts";
import { swapRef } from "../../git/refs.ts";
import type { Worktree } from "../../git/worktree-list.ts";
import type { NewFinding } from "../../model/change/judge.ts";
import {
  formatHandoffMessage,
  formatRefusedMessage,
  type HandoffMessage,
  isRefusedMessage,
} from "../../model/trailer.ts";
import { CollabError } from "../../system/errors.ts";
import { commitAll } from "../../workspace/commit.ts";
import type { Context } from "../context.ts";
import { watchCommands } from "../set-up/watch-commands.ts";

/** Commits a driver's work. What the user's hooks refuse is committed all the same, though not as a handoff. */
export async function commitWork(
  context: Context,
  worktree: Worktree,
  message: HandoffMessage,
): Promise<{ commit: string; refusal?: NewFinding }> {
  await takeBackRefused(context, worktree);
  const options = { confine: true, ...watchCommands(context, "the sandbox") };
  const vetted = await commitAll(context, worktree, formatHandoffMessage(message), options);
  if (vetted.ok) return vetted;

  const kept = await commitAll(context, worktree, formatRefusedMessage(message), { ...options, skipHooks: true });
  if (!kept.ok)
    throw new CollabError(`the driver's work could not be committed:\n${kept.hookOutput}`, {
      hint: `it is staged in ${worktree.path}; mend the cause, then \`gitcollab resume\``,
    });
  const refusal = { severity: "high", title: "A commit hook refuses the commit", detail: vetted.hookOutput } as const;
  return { commit: kept.commit, refusal };
}

/** Hooks look only at what is staged, and a refused secret must not land in history. The files stay as they are. */
async function takeBackRefused({ repo }: Context, { head, branch, gitDir }: Worktree): Promise<void> {
  if (!head) return;
  const { message, parents } = await readCommit(repo, head);
  const [parent, merged] = parents;
  if (!parent || !isRefusedMessage(message)) return;
  if (merged) resumeMerge(gitDir, merged);
  await swapRef(repo, `refs/heads/${branch}`, head, parent);
}
