import { readChain } from "../git/records.ts";
import type { Repo } from "../git/repo.ts";
import type { Change } from "../model/change/change.ts";
import { applyToChange, openChange, openingOf } from "../model/change/fold.ts";
import { type Entry, parseEntry } from "../model/events/event.ts";
import { isChangeEvent } from "../model/story.ts";
import { titleOf } from "../model/text.ts";
import { jsonOf, readJournalTip, skim } from "./journal.ts";

/** A change as the fold leaves it. */
export interface Recorded {
  change: Change;
  /** It has entries that this release cannot read, so it may stand otherwise. */
  isIncomplete: boolean;
}

/** The whole journal, indexed. Only the changes that are asked for are checked and folded. */
export interface Ledger {
  isEmpty: boolean;
  /** The changes that have this id, or that name this commit, patch or title. Newest first. */
  find(key: string): Recorded[];
  /** The entries of the task or plan with this id, or the decisions made during that change. Oldest first. */
  about(id: string): Entry[];
}

export async function readLedger(repo: Repo): Promise<Ledger> {
  const tip = await readJournalTip(repo);
  const commits = tip ? await readChain(repo, tip) : [];
  const [lines, named, others] = [new Index(), new Index(), new Index()];
  for (const { message } of commits.reverse()) {
    const line = jsonOf(message);
    const raw = skim(line);
    if (typeof raw.change !== "string") {
      for (const key of new Set([raw.task, raw.plan, raw.during])) others.add(key, line);
      continue;
    }
    lines.add(raw.change, line);
    const title = typeof raw.intent === "string" ? titleOf(raw.intent) : undefined;
    for (const key of [raw.commit, raw.as, raw.patch, raw.tree, title, raw.opens?.title]) named.add(key, raw.change);
  }
  const folded = new Map<string, Recorded[]>();
  const changesWith = (id: string) => folded.get(id) ?? folded.set(id, foldChange(lines.get(id) ?? [])).get(id) ?? [];
  return {
    isEmpty: commits.length === 0,
    find: (key) => [...new Set([key, ...(named.get(key) ?? []).toReversed()])].flatMap(changesWith),
    about: (id) => (others.get(id) ?? []).map(parseEntry),
  };
}

class Index extends Map<string, string[]> {
  add(key: unknown, value: string): void {
    if (typeof key !== "string") return;
    const values = this.get(key);
    if (!values) this.set(key, [value]);
    else if (values.at(-1) !== value) values.push(value);
  }
}

function foldChange(lines: string[]): Recorded[] {
  const entries = lines.map(parseEntry);
  let change: Change | undefined;
  for (const event of entries.filter(isChangeEvent)) {
    const opening = openingOf(event);
    if (opening && !change) {
      const opened = openChange(event, opening);
      if (!applyToChange(opened, event)) change = opened;
    } else if (change && !opening) applyToChange(change, event);
  }
  return change ? [{ change, isIncomplete: entries.some(({ type }) => type === "unreadable") }] : [];
}
