import { existsSync, lstatSync } from "node:fs";
import { type Checkout, listTrackedFolders, listUntracked } from "../git/checkout.ts";
import type { Repo } from "../git/repo.ts";
import { placeOf } from "../git/worktree-list.ts";
import { readJsonCache, under, writeCache } from "../system/files.ts";

// Looking for untracked files takes half as long as a checkout, so it is done ahead of time. Its answer holds until a
// tracked folder changes: no name enters or leaves a folder without moving its change time, which nobody can set back.

interface Search {
  /** The index that told tracked from untracked. */
  index: string;
  folders: string[];
  stamps: string;
  untracked: string[];
}

/** What `index` lacks, if a search has been made and nothing has come or gone since. */
export function recallUntracked(checkout: Checkout, index: string): string[] | undefined {
  const search = readJsonCache<Search>(searchPath(checkout));
  const holds =
    search && search.index === identityOf(index) && search.stamps === stampFolders(checkout, search.folders);
  return holds ? search.untracked : undefined;
}

/** Throws where a tracked folder has a `.git`, which git neither lists nor removes. */
export async function findUntracked(
  repo: Repo,
  checkout: Checkout,
  index: string,
  known?: string[],
): Promise<string[]> {
  const place = placeOf(repo, checkout);
  const [untracked, folders] = await Promise.all([
    listUntracked(place, index),
    known ?? listTrackedFolders(place, index),
  ]);
  const nested = folders.find((folder) => folder !== "." && existsSync(`${checkout.path}/${folder}/.git`));
  if (nested) throw new Error(`${nested} holds a repository`);
  return untracked;
}

/** Only reads, so it needs no lease. */
export async function searchAhead(repo: Repo, checkout: Checkout, indexFile: string): Promise<void> {
  const index = identityOf(indexFile);
  if (!index || readJsonCache<Search>(searchPath(checkout))?.index === index) return;
  const place = placeOf(repo, checkout);
  const folders = await listTrackedFolders(place, indexFile);
  const stamps = stampFolders(checkout, folders);
  const untracked = await findUntracked(repo, checkout, indexFile, folders);
  if (stamps && identityOf(indexFile) === index)
    writeCache(searchPath(checkout), JSON.stringify({ index, folders, stamps, untracked } satisfies Search));
}

/** Nothing where a folder is missing, or has a name that is no UTF-8. */
function stampFolders({ path }: Checkout, folders: string[]): string | undefined {
  try {
    const stats = folders.map((folder) => lstatSync(`${path}/${folder}`));
    return stats.every((stat) => stat.isDirectory())
      ? stats.map(({ ino, ctimeMs }) => `${ino}:${ctimeMs}`).join()
      : undefined;
  } catch {
    return undefined;
  }
}

/** Without the change time, which a new hard link moves. */
function identityOf(file: string): string | undefined {
  const stat = lstatSync(file, { throwIfNoEntry: false });
  return stat && `${stat.ino}:${stat.size}:${stat.mtimeMs}`;
}

function searchPath({ gitDir }: Checkout): string {
  return under(gitDir, "collab-untracked.json");
}
