import type { Commit } from "../../git/history.ts";
import type { ReflogEntry } from "../../git/reflog.ts";
import { firstLine, oneLine } from "../../model/text.ts";

/** How a commit that carries the trailer came to be in a worktree. */
export type Origin = { how: "commit" | "amend" } | { how: "rebase"; of: string | undefined };

/** Nothing for a cherry-pick, a revert, a merge or a commit that was made elsewhere. */
export function originOf(reflog: ReflogEntry[], { commit, message }: Commit): Origin | undefined {
  if (reflog.length === 0) return { how: "commit" };
  const birth = reflog.findLast((entry) => entry.commit === commit);
  if (!birth) return undefined;
  if (isTyped(birth)) return { how: birth.action === "commit (amend)" ? "amend" : "commit" };
  // A tool that wraps git can put its own name there, through GIT_REFLOG_ACTION.
  const isGits = /^(commit|rebase|pull|cherry-pick|revert|merge|am|checkout|reset)\b/.test(birth.action);
  if (!isGits && birth.subject && oneLine(birth.subject) === oneLine(firstLine(message))) return { how: "commit" };
  if (!/^(rebase|pull)\b.*\((pick|reword|edit|squash|fixup|continue)\)$/.test(birth.action)) return undefined;
  return { how: "rebase", of: reflog.find((entry) => isTyped(entry) && entry.subject === birth.subject)?.commit };
}

function isTyped({ action }: ReflogEntry): boolean {
  return /^commit( \((amend|initial|merge)\))?$/.test(action);
}
