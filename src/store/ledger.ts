import type { Repo } from "../git/repo.ts";
import type { Change } from "../model/change/change.ts";
import { applyToChange, openChange, openingOf } from "../model/change/fold.ts";
import { type Entry, parseEntry } from "../model/events/event.ts";
import { isChangeEvent } from "../model/story.ts";
import { titleOf } from "../model/text.ts";
import { linesBackwards, skim } from "./journal.ts";

/** A change as the fold leaves it. */
export interface Recorded {
  change: Change;
  /** It has entries that this release cannot read, so it may stand otherwise. */
  isIncomplete: boolean;
}

/** The whole journal, to look things up in. Only the changes that are asked for are checked and folded. */
export interface Ledger {
  isEmpty: boolean;
  /** The changes that have this id, or that name this commit, patch or title. Newest first. */
  find(key: string): Recorded[];
  /** The entries of the task or plan with this id, or the decisions made during that change. Oldest first. */
  about(id: string): Entry[];
}

// About as many searches of the text as it costs to parse and index all of it.
const MAX_SEARCHES = 60;

export async function readLedger(repo: Repo): Promise<Ledger> {
  const pages: string[][] = [];
  for await (const page of linesBackwards(repo)) pages.push(page);
  const lines = pages.flat().reverse();
  const searched = new Map<string, string[]>();
  let whole: Map<string, string[]> | undefined;
  const linesWith = (key: string): string[] => {
    if (!whole && !searched.has(key)) {
      // JSON writes these characters as they are, and a title keeps them.
      const word = key.split(/[^\w-]+/).reduce((longest, each) => (each.length > longest.length ? each : longest));
      if (searched.size < MAX_SEARCHES)
        searched.set(key, indexOf(lines.filter((line) => line.includes(word))).get(key) ?? []);
      else whole = indexOf(lines);
    }
    return (whole ?? searched).get(key) ?? [];
  };
  const folded = new Map<string, Recorded[]>();
  const changesWith = (id: unknown) => {
    if (typeof id !== "string") return [];
    if (!folded.has(id)) folded.set(id, foldChange(linesWith(id).filter((line) => skim(line).change === id)));
    return folded.get(id) ?? [];
  };
  return {
    isEmpty: lines.length === 0,
    find: (key) =>
      [
        ...new Set(
          linesWith(key)
            .map((line) => skim(line).change)
            .reverse(),
        ),
      ].flatMap(changesWith),
    about: (id) =>
      linesWith(id)
        .map(parseEntry)
        .filter((entry) => !isChangeEvent(entry)),
  };
}

function indexOf(lines: string[]): Map<string, string[]> {
  const index = new Map<string, string[]>();
  for (const line of lines) {
    const { change, commit, as, patch, tree, intent, opens, task, plan, during } = skim(line);
    const title = typeof intent === "string" ? titleOf(intent) : undefined;
    for (const key of change ? [change, commit, as, patch, tree, title, opens?.title] : [task, plan, during]) {
      if (typeof key !== "string") continue;
      const known = index.get(key);
      if (!known) index.set(key, [line]);
      else if (known.at(-1) !== line) known.push(line);
    }
  }
  return index;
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
