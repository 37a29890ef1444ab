import { isAncestor } from "../../git/history.ts";
import type { Repo } from "../../git/repo.ts";
import type { Entry, Event, EventOf } from "../../model/events/event.ts";
import { readJournal, readJournalTip } from "../../store/journal.ts";

type Reader<Type extends Event["type"]> = (repo: Repo, limit: number) => Promise<EventOf<Type>[]>;

/**
 * Reads the newest events of these types, newest first. Where there are few, finding them takes the whole journal, and
 * the page asks again after every event; so later calls search only what is new.
 */
export function newestOf<Type extends Event["type"]>(...types: Type[]): Reader<Type> {
  const containing = types.map((type) => `"type":"${type}"`);
  const isWanted = (entry: Entry): entry is EventOf<Type> => types.some((type) => type === entry.type);
  let last: { tip: string; limit: number; entries: Entry[] } | undefined;
  return async (repo, limit) => {
    const tip = await readJournalTip(repo);
    if (!tip) return [];
    const before = last;
    // A sync can replace the end of the chain.
    const known = before && before.limit >= limit && (await isAncestor(repo, before.tip, tip)) ? before : undefined;
    const added = known?.tip === tip ? [] : await readJournal(repo, tip, { containing, limit, after: known?.tip });
    const entries = [...added.map(({ entry }) => entry), ...(known?.entries ?? [])].slice(0, limit);
    last = { tip, limit, entries };
    return entries.filter(isWanted);
  };
}
