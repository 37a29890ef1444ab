import { type ChainQuery, streamChain } from "../git/records.ts";
import { localPath, type Repo } from "../git/repo.ts";
import type { Entry } from "../model/events/event.ts";
import { emptyState, fold, type State } from "../model/state.ts";
import { readJsonCache, writeCache } from "../system/files.ts";
import { version } from "../system/installation.ts";
import { entriesOf, readJournalTip } from "./journal.ts";

/** The open state at one tip of the journal. */
export interface Snapshot {
  tip: string | undefined;
  state: State;
}

const [CURRENT, SHARED] = ["state.json", "shared-state.json"];

// Another release may fold differently, so it folds for itself.
const format = `${version} ${Object.keys(emptyState())}`;

/** The current state, the caller's own to change. Only the events since the last snapshot are read. */
export async function loadSnapshot(repo: Repo): Promise<Snapshot> {
  const saved = readSaved(repo, CURRENT);
  const tip = await readJournalTip(repo);
  if (!tip) return { tip, state: emptyState() };
  if (saved?.tip === tip) return saved;
  const snapshot = await foldTo(repo, tip, saved, true);
  saveSnapshot(repo, snapshot);
  return snapshot;
}

export async function loadState(repo: Repo): Promise<State> {
  return (await loadSnapshot(repo)).state;
}

export function saveSnapshot(repo: Repo, snapshot: Snapshot): void {
  save(repo, CURRENT, snapshot);
}

/** The state at a tip that a remote has too. A replay starts from there, so it costs the same at any length of journal. */
export async function loadSharedState(repo: Repo, tip: string | undefined): Promise<State> {
  if (!tip) return emptyState();
  const saved = readSaved(repo, SHARED);
  if (saved?.tip === tip) return saved.state;
  const snapshot = await foldTo(repo, tip, saved);
  saveSharedSnapshot(repo, snapshot);
  return snapshot.state;
}

export function saveSharedSnapshot(repo: Repo, snapshot: Snapshot): void {
  save(repo, SHARED, snapshot);
}

function save(repo: Repo, file: string, { tip, state }: Snapshot): void {
  writeCache(localPath(repo, file), JSON.stringify({ format, tip, state }));
}

async function foldTo(repo: Repo, tip: string, from: Snapshot | undefined, orShared = false): Promise<Snapshot> {
  const viaPipe = () => readEntries(repo, tip, { after: from?.tip });
  const { pages, start } = await (from ? viaPipe() : readEntries(repo, tip, { spooled: true }).catch(viaPipe));
  if (!from || start === from.tip) {
    const state = from?.state ?? emptyState();
    for (const page of pages.reverse()) fold(state, page.reverse());
    return { tip, state };
  }
  // The snapshot is of a chain that has since been replaced.
  return foldTo(repo, tip, orShared ? readSaved(repo, SHARED) : undefined);
}

/** Newest first, so that they are parsed while git walks the chain. `start` is the commit before the oldest. */
async function readEntries(repo: Repo, tip: string, query: ChainQuery): Promise<{ pages: Entry[][]; start?: string }> {
  const pages: Entry[][] = [];
  let start: string | undefined = tip;
  for await (const page of streamChain(repo, tip, query)) {
    pages.push(await entriesOf(page));
    if (page.length > 0) start = page.at(-1)?.parent;
  }
  return { pages, start };
}

function readSaved(repo: Repo, file: string): Snapshot | undefined {
  const saved = readJsonCache<Snapshot & { format: string }>(localPath(repo, file));
  const isWhole =
    saved?.format === format && /^[0-9a-f]{40,64}$/.test(saved.tip ?? "") && Array.isArray(saved.state?.changes);
  return isWhole ? { tip: saved.tip, state: saved.state } : undefined;
}
