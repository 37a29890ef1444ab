import { join } from "node:path";
import type { FileDiff } from "../../git/diff.ts";
import { filterIgnored } from "../../git/file-lists.ts";
import type { Repo } from "../../git/repo.ts";
import type { NewFinding } from "../../model/change/judge.ts";
import { isPresent } from "../../system/folders.ts";

/** Files that a change adds where the person keeps an ignored one, such as `.env`. No model is shown such a change. */
export async function findPrivateFiles(repo: Repo, files: FileDiff[]): Promise<NewFinding[]> {
  const added = files.filter(({ status }) => status === "added" || status === "renamed").map(({ path }) => path);
  const ignored = await filterPrivate(repo, added);
  return ignored.map((file) => ({
    severity: "critical",
    file,
    title: `The change commits ${file}, an ignored file of the person's`,
    detail:
      "It may hold secrets, and landing would overwrite the person's copy. Take it out of the commits: `git rm --cached` it and amend.",
  }));
}

export async function filterPrivate(repo: Repo, paths: string[]): Promise<string[]> {
  if (repo.home === repo.commonDir) return [];
  const present = paths.filter((path) => isPresent(join(repo.home, path)));
  // Git refuses to answer for a path behind a symbolic link; landing guards those.
  return filterIgnored({ cwd: repo.home, gitDir: repo.commonDir, env: repo.env }, present).catch(() => []);
}
