import { type RecordCommit, readChain } from "../git/records.ts";
import type { Repo } from "../git/repo.ts";

/** How this clone's journal and a remote's differ. All lists are oldest first. */
export interface Divergence {
  /** The commit that `remote` follows on; nothing where both were read from their start. */
  since: string | undefined;
  /** The remote's commits from there. */
  remote: RecordCommit[];
  /** Those of them whose entries this clone lacks. */
  incoming: RecordCommit[];
  /** This clone's commits whose entries the remote lacks. */
  unpublished: RecordCommit[];
  /** Whether the local journal is the remote's with `unpublished` on top. */
  isOnTop: boolean;
}

interface Tips {
  local: string | undefined;
  remote: string | undefined;
  shared: string | undefined;
}

/** Reads only what came after the last shared tip, wherever both journals still hold it. */
export async function findDivergence(repo: Repo, tips: Tips): Promise<Divergence | "rewritten" | "branched"> {
  const { local, remote, shared } = tips;
  const [ours, theirs] = await Promise.all([chainAfter(repo, local, shared), chainAfter(repo, remote, shared)]);
  if (!theirs) return shared ? "rewritten" : "branched";
  if (!ours) return shared ? findDivergence(repo, { local, remote, shared: undefined }) : "branched";
  const unpublished = without(ours, theirs);
  const isOnTop =
    ours.length === theirs.length + unpublished.length && ours[theirs.length - 1]?.commit === theirs.at(-1)?.commit;
  return { since: shared, remote: theirs, incoming: without(theirs, ours), unpublished, isOnTop };
}

/** Nothing unless one straight line leads from `after` to `tip`. */
async function chainAfter(repo: Repo, tip?: string, after?: string): Promise<RecordCommit[] | undefined> {
  if (tip === after) return [];
  const chain = tip ? (await readChain(repo, tip, { after })).reverse() : [];
  const isStraight = chain.every(({ parent }, index) => parent === (chain[index - 1]?.commit ?? after));
  return chain.length > 0 && isStraight ? chain : undefined;
}

/** A replayed entry has a new commit and the same message, whether or not this release can read it. */
function without(commits: RecordCommit[], others: RecordCommit[]): RecordCommit[] {
  if (commits.length === 0) return [];
  const left = new Map<string, number>();
  for (const { message } of others) left.set(message, (left.get(message) ?? 0) + 1);
  return commits.filter(({ message }) => {
    const count = left.get(message) ?? 0;
    if (count > 0) left.set(message, count - 1);
    return count === 0;
  });
}
