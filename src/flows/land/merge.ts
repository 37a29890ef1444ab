import { type Commit, isAncestor, readCommit } from "../../git/history.ts";
import { commitTree, mergeTrees } from "../../git/merge.ts";
import type { Repo } from "../../git/repo.ts";
import { type Change, lastRound, type Round } from "../../model/change/change.ts";
import type { Coverage } from "./coverage.ts";

export type Merge = Pick<Commit, "commit" | "tree">;

/** The commit that the target would move to from `from`. No checkout is touched. */
export async function mergeForLanding(
  repo: Repo,
  { chain, from, squashedBase }: Coverage & { from: string },
  squash: boolean,
): Promise<Merge | { conflicts: string[] }> {
  const round = lastRound(chain[0] as Change) as Round;
  if (await isAncestor(repo, round.commit, from)) return readCommit(repo, from);
  if (!squash && (await isAncestor(repo, from, round.commit))) return round;
  const merged = await mergeTrees(repo, from, round.commit, squashedBase);
  if ("conflicts" in merged) return merged;
  const parents = squash ? [from] : [from, round.commit];
  return { tree: merged.tree, commit: await commitTree(repo, merged.tree, parents, messageFor(chain, squash)) };
}

function messageFor(chain: Change[], squash: boolean): string {
  const { id, title } = chain[0] as Change;
  const trailers = chain.map((change) => `Collab-Change: ${change.id}\n`).join("");
  if (!squash) return `Merge ${id}: ${title}\n\n${trailers}`;
  const story = chain
    .toReversed()
    .map((change) => change.task ?? change.rounds[0]?.intent ?? change.title)
    .join("\n\n");
  return `${story.split("\n")[0] === title ? "" : `${title}\n\n`}${story}\n\n${trailers}`;
}
