import { type ChainQuery, extendChain, type RecordCommit, streamChain } from "../git/records.ts";
import { readRef } from "../git/refs.ts";
import type { Repo } from "../git/repo.ts";
import { describeEntry } from "../model/events/describe.ts";
import type { Entry, Event } from "../model/events/event.ts";

export const JOURNAL_REF = "refs/collab/journal";

export interface JournalEntry {
  commit: string;
  parent: string | undefined;
  entry: Entry;
}

export function readJournalTip(repo: Repo): Promise<string | undefined> {
  return readRef(repo, JOURNAL_REF);
}

/** Newest first. */
export async function readJournal(repo: Repo, tip: string, query?: ChainQuery): Promise<JournalEntry[]> {
  const pages: JournalEntry[][] = [];
  for await (const page of streamChain(repo, tip, query)) {
    const entries = await entriesOf(page);
    pages.push(page.map(({ commit, parent }, at) => ({ commit, parent, entry: entries[at] as Entry })));
  }
  return pages.flat();
}

export async function entriesOf(commits: RecordCommit[]): Promise<Entry[]> {
  const { parseEntry } = await import("../model/events/event.ts");
  return commits.map(({ message }) => parseEntry(jsonOf(message)));
}

/** The journal's lines of JSON from the newest back, a few at a time. */
export async function* linesBackwards(repo: Repo): AsyncGenerator<string[]> {
  const tip = await readJournalTip(repo);
  if (tip) for await (const page of streamChain(repo, tip)) yield page.map(({ message }) => jsonOf(message));
}

function jsonOf(message: string): string {
  // The last line, found from the front: V8 searches forwards far quicker.
  let start = 0;
  for (let end = message.indexOf("\n"); end !== -1; end = message.indexOf("\n", start)) start = end + 1;
  return message.slice(start);
}

/** An entry that is parsed and not checked: enough to sort it, and far quicker. */
type Skimmed = Record<string, unknown> & { opens?: { title?: unknown } };

export function skim(line: string): Skimmed {
  try {
    return JSON.parse(line) ?? {};
  } catch {
    return {};
  }
}

/** Adds all of the events or none. Gives the new tip, or nothing when the journal has moved on from `tip`. */
export function appendEvents(repo: Repo, tip: string | undefined, events: Event[]): Promise<string | undefined> {
  return extendChain(repo, JOURNAL_REF, tip, events.map(messageFor));
}

function messageFor(event: Event): string {
  // Stock git takes a noncharacter for broken UTF-8 and rewrites it, and a terminal acts on a C1 control.
  const unfit = (char: string) => /[\p{Cc}\p{Noncharacter_Code_Point}]/u.test(char);
  const mend = (text: string, how: (char: string) => string) =>
    text.replace(/[^ -~]/gu, (char) => (unfit(char) ? how(char) : char));
  return `${mend(describeEntry(event), () => "")}\n\n${mend(JSON.stringify(event), escapeForJson)}\n`;
}

function escapeForJson(text: string): string {
  return text.replace(/[\s\S]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
