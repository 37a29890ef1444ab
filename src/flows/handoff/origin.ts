import type { ReflogEntry } from "../../git/reflog.ts";

/** How a commit that carries the trailer came to be in a worktree. */
export type Origin = { how: "commit" | "amend" } | { how: "rebase"; of: string | undefined };

/** Nothing for a cherry-pick, a revert, a merge or a commit that was made elsewhere. */
export function originOf(reflog: ReflogEntry[], commit: string): Origin | undefined {
  if (reflog.length === 0) return { how: "commit" };
  const birth = reflog.findLast((entry) => entry.commit === commit);
  if (!birth) return undefined;
  if (isTyped(birth)) return { how: birth.action === "commit (amend)" ? "amend" : "commit" };
  if (!/^(rebase|pull)\b.*\((pick|reword|edit|squash|fixup|continue)\)$/.test(birth.action)) return undefined;
  return { how: "rebase", of: reflog.find((entry) => isTyped(entry) && entry.subject === birth.subject)?.commit };
}

function isTyped({ action }: ReflogEntry): boolean {
  return /^commit( \((amend|initial|merge)\))?$/.test(action);
}
