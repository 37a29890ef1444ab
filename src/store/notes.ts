import { readCommit } from "../git/history.ts";
import { commitNotes, readNotes } from "../git/notes.ts";
import { readObjects } from "../git/objects.ts";
import { readRef, swapRef } from "../git/refs.ts";
import { localPath, type Repo } from "../git/repo.ts";
import { noteFor } from "../model/change/note.ts";
import type { Entry } from "../model/events/event.ts";
import { readJsonCache, writeCache } from "../system/files.ts";
import { readJournal, readJournalTip } from "./journal.ts";

export const NOTES_REF = "refs/notes/collab";

const RENEW_AFTER_MS = 3_600_000;
const noted = ['"type":"verdict"', '"type":"moved"', '"carries":', '"prove":', '"proof":'];

/**
 * Makes the notes hold every verdict of the journal, and leaves other text in them alone. Each of our notes commits
 * names the journal tip that it is complete for; after anyone else's, the whole journal is compared.
 */
export async function restoreNotes(repo: Repo, now: Date): Promise<void> {
  for (;;) {
    const tip = await readRef(repo, NOTES_REF);
    const journal = await readJournalTip(repo);
    const after = await completeFor(repo, tip);
    if (!journal || after === journal) return;
    const entries = await readJournal(repo, journal, { after, containing: noted });
    const notes = await missingNotes(repo, tip, entries.map(({ entry }) => entry).reverse());
    if (notes.size === 0 && (after || !tip)) return markComplete(repo, tip, journal);
    const next = await commitNotes(repo, tip, messageFor(journal), notes, now);
    if (await swapRef(repo, NOTES_REF, tip, next)) return markComplete(repo, next, journal);
  }
}

/**
 * The same for events that are being appended after `from`: call what it gives once they are stored. Where the notes
 * were complete before, it reads no journal, and it reads the notes while the events are written.
 */
export function prepareNotes(
  repo: Repo,
  from: string | undefined,
  events: Entry[],
): (to: string, now: Date) => Promise<void> {
  const mark = readMark(repo);
  const isNoted = events.some((event) => noteFor(event));
  if (!mark || mark.journal !== from) return async (_, now) => (isNoted ? restoreNotes(repo, now) : undefined);
  if (!isNoted) return async (to) => markComplete(repo, mark.notes, to);
  const reading = missingNotes(repo, mark.notes, events).catch(() => undefined);
  return async (to, now) => {
    const notes = await reading;
    const isCurrent = notes && mark.notes === (await readRef(repo, NOTES_REF));
    const next =
      isCurrent &&
      (await commitNotes(repo, mark.notes, messageFor(to), notes, now, { onto: NOTES_REF }).catch(() => undefined));
    // Where that failed, someone else has written notes since.
    return next ? markComplete(repo, next, to) : restoreNotes(repo, now);
  };
}

function readMark(repo: Repo): { notes?: string; journal?: string } | undefined {
  return readJsonCache(localPath(repo, "notes.json"));
}

/**
 * A fetch walks every local commit that is newer than the newest ref which has not changed. Where that ref is the notes,
 * an empty commit keeps the walk short, however many events have followed the last verdict.
 */
export async function renewNotes(repo: Repo, now: Date): Promise<void> {
  const tip = await readRef(repo, NOTES_REF);
  if (!tip || now.getTime() - (await readCommit(repo, tip)).committedAt * 1000 < RENEW_AFTER_MS) return;
  const journal = await completeFor(repo, tip);
  if (journal) await swapRef(repo, NOTES_REF, tip, await commitNotes(repo, tip, messageFor(journal), new Map(), now));
}

/** Spares the next look the events since the last verdict, with no commit for it. */
export function markComplete(repo: Repo, notes: string | undefined, journal: string): void {
  writeCache(localPath(repo, "notes.json"), JSON.stringify({ notes, journal }));
}

/** The tip of the journal up to which these notes are known to lack nothing. */
export async function completeFor(repo: Repo, tip: string | undefined): Promise<string | undefined> {
  const marked = readMark(repo);
  if (marked?.notes === tip && /^[0-9a-f]{40,64}$/.test(marked?.journal ?? "")) return marked?.journal;
  if (!tip) return undefined;
  const [commit] = await readObjects(repo, [tip], "commit");
  return /\n\nVerdicts up to ([0-9a-f]+)\n$/.exec(commit?.toString() ?? "")?.[1];
}

export function messageFor(journal: string): string {
  return `Verdicts up to ${journal}\n`;
}

async function missingNotes(repo: Repo, tip: string | undefined, entries: Entry[]): Promise<Map<string, string>> {
  const wanted = entries.flatMap((entry) => noteFor(entry) ?? []);
  const commits = [...new Set(wanted.map(({ commit }) => commit))];
  const existing = tip ? await readNotes(repo, tip, commits) : [];
  const before = new Map(commits.map((commit, index) => [commit, existing[index] ?? ""]));
  const notes = new Map<string, string>();
  for (const { commit, text } of wanted) {
    const note = notes.get(commit) ?? before.get(commit) ?? "";
    if (!note.includes(text)) notes.set(commit, note ? `${note.trimEnd()}\n\n${text}` : text);
  }
  return notes;
}
