import { findFilesEverAdded, readRange } from "../../git/lineage.ts";
import type { Repo } from "../../git/repo.ts";
import { isRefusedMessage } from "../../model/trailer.ts";
import { filterPrivate } from "../review/private-files.ts";

/** Why the commits of `tip` that `from` lacks must not spread, whatever their net result is. Files in `seen` do not count. */
export async function findHistoryLeak(
  repo: Repo,
  from: string,
  tip: string,
  seen: string[] = [],
): Promise<string | undefined> {
  const [commits, added] = await Promise.all([readRange(repo, from, tip), findFilesEverAdded(repo, from, tip)]);
  if (commits.some(({ message }) => isRefusedMessage(message))) return "a commit hook refused one of its commits";
  const file = (await filterPrivate(repo, added)).find((path) => !seen.includes(path));
  return file && `its commits hold ${file}, an ignored file of the person's`;
}
