import { existsSync, readdirSync } from "node:fs";
import { join, relative } from "node:path";
import { readIfPresent } from "../system/files.ts";
import type { Checkout } from "./checkout.ts";
import type { Repo } from "./repo.ts";
import { git, gitFields, type Place } from "./run.ts";
import { placeOf } from "./worktree-list.ts";

const operations = ["rebase-merge", "rebase-apply", "MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD"];

/** What deleting this worktree would lose, as the end of "it has ...". Commits on a branch outlive it. */
export async function findUnsavedWork(repo: Repo, worktree: Checkout): Promise<string | undefined> {
  const place = placeOf(repo, worktree);
  if (existsSync(join(worktree.gitDir, "locked"))) return "a lock from `git worktree lock`";
  if (operations.some((name) => existsSync(join(worktree.gitDir, name)))) return "an unfinished merge or rebase";
  const status = [
    "status",
    "--porcelain",
    "-z",
    "--no-renames",
    "--untracked-files=normal",
    "--ignore-submodules=none",
  ];
  const [changed, ...more] = await gitFields(place, status);
  if (changed) return `uncommitted work (${changed.slice(3)}${more.length > 0 ? ` and ${more.length} more` : ""})`;
  if (await hasCommits(place, ["HEAD", "--not", "--branches", "--tags", "--remotes", "--glob=refs/collab"])) {
    return "commits that are on no branch";
  }
  const modules = join(worktree.gitDir, "modules");
  for (const gitDir of gitDirsUnder(modules)) {
    // The commit that gitcollab checked out came from elsewhere, though perhaps with no remote branch to show it.
    const placed = readIfPresent(join(gitDir, "collab-placed"))?.match(/^[0-9a-f]+$/) ?? [];
    if (await hasCommits({ ...place, gitDir }, ["--exclude=refs/tags/*", "--all", "--not", "--remotes", ...placed])) {
      return `unpushed commits in the submodule ${relative(modules, gitDir)}`;
    }
  }
  return undefined;
}

async function hasCommits(place: Place, revisions: string[]): Promise<boolean> {
  return (await git(place, ["rev-list", "-1", ...revisions, "--"])) !== "";
}

/** A linked worktree keeps its submodules' repositories in its own git dir, and they go when it goes. */
function gitDirsUnder(folder: string): string[] {
  if (!existsSync(folder)) return [];
  if (existsSync(join(folder, "HEAD"))) return [folder, ...gitDirsUnder(join(folder, "modules"))];
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? gitDirsUnder(join(folder, entry.name)) : [],
  );
}
