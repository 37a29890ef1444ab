import { pathsBetween } from "../../git/changed-paths.ts";
import { mergeTrees } from "../../git/merge.ts";
import { localPath, type Repo } from "../../git/repo.ts";
import { type Change, lastRound } from "../../model/change/change.ts";
import { readJsonCache, writeCache } from "../../system/files.ts";

export interface Conflict {
  changes: [string, string];
  paths: string[];
}

const MAX_COMPARED = 20;

/** The pairs among the newest open changes that could not both land. Answers are kept, since commits never change. */
export async function findConflicts(repo: Repo, changes: Change[]): Promise<Conflict[]> {
  const rounds = changes.slice(-MAX_COMPARED).flatMap((change) => {
    const round = lastRound(change);
    return round && !round.ended ? { id: change.id, target: change.target, ...round } : [];
  });
  if (rounds.length < 2) return [];
  const file = localPath(repo, "conflicts.json");
  const known = readJsonCache<Record<string, string[]>>(file) ?? {};
  const used: Record<string, string[]> = {};
  // A commit may be another clone's and missing here, and a sandbox lets git write no merge.
  const recall = async (key: string, ask: () => Promise<string[]>) => {
    const answer = used[key] ?? known[key] ?? (await ask().catch(() => undefined));
    if (answer) used[key] = answer;
    return answer ?? [];
  };
  const touched = await Promise.all(
    rounds.map(({ base, commit }) => recall(`${base}..${commit}`, () => pathsBetween(repo, base, commit))),
  );
  const conflicts: Conflict[] = [];
  for (const [index, one] of rounds.entries()) {
    const mine = new Set(touched[index]);
    for (const [otherIndex, other] of rounds.slice(0, index).entries()) {
      if (one.target !== other.target || !touched[otherIndex]?.some((path) => mine.has(path))) continue;
      const paths = await recall(`${one.commit}+${other.commit}`, async () => {
        const merged = await mergeTrees(repo, one.commit, other.commit);
        return "conflicts" in merged ? merged.conflicts : [];
      });
      if (paths.length > 0) conflicts.push({ changes: [other.id, one.id], paths });
    }
  }
  if (Object.keys(used).some((key) => !known[key])) writeCache(file, JSON.stringify(used));
  return conflicts;
}
