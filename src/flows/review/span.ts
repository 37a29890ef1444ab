import { findMergeBase, readCommit } from "../../git/history.ts";
import { resolveRevision } from "../../git/refs.ts";
import { clip, titleOf } from "../../model/text.ts";
import { CollabError, usageError } from "../../system/errors.ts";
import type { Context } from "../context.ts";
import { aheadOf } from "../handoff/ahead.ts";
import { MAX_INTENT_LENGTH } from "../handoff/record.ts";

/** Commits that exist already, as the subject of a first round. */
export interface Span {
  base: string;
  commit: string;
  tree: string;
  title: string;
  intent: string;
}

/** What `tip` adds since it left `from`; nothing where that is no change at all. */
export async function readSpan({ repo }: Context, from: string, tip: string): Promise<Span | undefined> {
  const base = await findMergeBase(repo, tip, from);
  if (!base)
    throw new CollabError("the two ends of the range have no history in common", {
      hint: "in a shallow clone, run `git fetch --unshallow`",
    });
  const [{ commits }, before] = await Promise.all([aheadOf(repo, tip, base), readCommit(repo, base)]);
  const [last] = commits;
  if (!last || last.tree === before.tree) return undefined;
  const intent = clip(
    commits
      .map(({ message }) => message.trim())
      .reverse()
      .join("\n\n"),
    MAX_INTENT_LENGTH,
  );
  return { base, commit: last.commit, tree: last.tree, title: titleOf(last.message), intent };
}

export async function requireSpan(context: Context, range: string): Promise<Span> {
  const { base } = context.config;
  const isRange = range.includes("..");
  const [from = "", tip = ""] = isRange ? range.split(/\.{2,3}/).map((side) => side || "HEAD") : [base, range];
  const span = await readSpan(context, await requireCommit(context, from), await requireCommit(context, tip));
  if (span) return span;
  throw new CollabError(`${range} has no changes${isRange ? "" : ` against ${base}`}, so there is nothing to review`, {
    hint: "name a range, such as HEAD~3..HEAD",
  });
}

export async function requireCommit({ repo }: Context, revision: string): Promise<string> {
  const commit = await resolveRevision(repo, `${revision}^{commit}`);
  if (commit) return commit;
  throw usageError(`${revision} is no branch or commit`, "name a branch, or a range such as main..feature");
}
