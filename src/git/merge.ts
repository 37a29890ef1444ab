import { commitRecord } from "./records.ts";
import { gitError, gitLine, type Place, tryGit } from "./run.ts";

export type Merged = { tree: string } | { conflicts: string[] };

/** Merges two commits with no checkout. `base` takes the place of their merge-base. */
export async function mergeTrees(place: Place, ours: string, theirs: string, base?: string): Promise<Merged> {
  // Git 2.39 has no `--merge-base`; a stand-in for our side that descends from `base` alone does the same.
  const side = base ? await commitRecord(place, "Stand-in\n", undefined, base, `${ours}^{tree}`) : ours;
  const args = ["merge-tree", "--write-tree", "-z", "--name-only", "--no-messages", side, theirs];
  const result = await tryGit(place, args);
  const [tree = "", ...conflicts] = result.stdout.split("\0");
  // Exit code 1 stands for a conflict and for a bad revision alike.
  if (!/^[0-9a-f]{40,64}$/.test(tree)) throw gitError(args, result);
  return result.code === 0 ? { tree } : { conflicts: conflicts.filter(Boolean) };
}

/** A commit in the user's name, signed if their commits are. */
export async function commitTree(place: Place, tree: string, parents: string[], message: string): Promise<string> {
  const signs = (await tryGit(place, ["config", "--type=bool", "commit.gpgSign"])).stdout.trim() === "true";
  const args = [
    "-c",
    "i18n.commitEncoding=UTF-8",
    "commit-tree",
    ...(signs ? ["-S"] : []),
    ...parents.flatMap((parent) => ["-p", parent]),
    tree,
  ];
  return gitLine(place, args, { input: message });
}
