import { isAncestor } from "../../git/history.ts";
import { readBranch } from "../../git/refs.ts";
import { isAmong } from "../../model/change/change.ts";
import { blockersOf } from "../../model/change/findings.ts";
import { agentBranch } from "../../model/config.ts";
import { CollabError } from "../../system/errors.ts";
import { findOwner } from "../../workspace/owner.ts";
import type { Context } from "../context.ts";
import type { Survey } from "../survey.ts";

/** Who is known to have written some of `commits`, which are newest first: by a handoff, or by whose line holds them. */
export async function findWriters(
  context: Context,
  { state, worktrees }: Survey,
  commits: string[],
  isOnTarget: boolean,
): Promise<string[]> {
  const { repo, config } = context;
  const [tip = ""] = commits;
  const holds = async (head: string | undefined) => head !== undefined && (await isAncestor(repo, tip, head));
  const owners: string[] = [];
  // What has landed is on every agent's branch.
  for (const { name } of isOnTarget ? [] : config.agents) {
    const own = worktrees.find((worktree) => findOwner(context, worktree) === name);
    if ((await holds(own?.head)) || (await holds(await readBranch(repo, agentBranch(name))))) owners.push(name);
  }
  const open = state.changes.filter((change) => !change.once && isAmong(change, commits));
  const settled = state.settled.filter((change) => change.commits.some((commit) => commits.includes(commit)));
  return [...new Set([...owners, ...open.flatMap(({ writers }) => writers), ...settled.map(({ author }) => author)])];
}

/** A review of a range starts with no findings, so it would let an agent get round those that are open. */
export function refuseSecondOpinion({ caller }: Context, { state }: Survey, commits: string[]): void {
  const blocked = state.changes.find((change) => isAmong(change, commits) && blockersOf(change).length > 0);
  if (!blocked || caller.kind === "person") return;
  throw new CollabError(`the range holds ${blocked.id}, which has open findings`, {
    hint: `${blocked.author} answers them, and then runs \`gitcollab handoff\` again`,
  });
}
