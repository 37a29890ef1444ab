import { localPath, type Repo } from "../git/repo.ts";
import { emptyState, fold, type State } from "../model/state.ts";
import { readJsonCache, writeAtomically } from "../system/files.ts";
import { version } from "../system/installation.ts";
import { readJournal, readJournalTip } from "./journal.ts";

/** The open state at one tip of the journal. */
export interface Snapshot {
  tip: string | undefined;
  state: State;
}

// Another release may fold differently, so it folds for itself.
const format = `${version} ${Object.keys(emptyState())}`;

/** The current state, the caller's own to change. Only the events since the last snapshot are read. */
export async function loadSnapshot(repo: Repo): Promise<Snapshot> {
  const saved = readSaved(repo);
  const tip = await readJournalTip(repo);
  if (!tip) return { tip, state: emptyState() };
  if (saved?.tip === tip) return saved;
  const snapshot = await foldTo(repo, tip, saved);
  saveSnapshot(repo, snapshot);
  return snapshot;
}

export async function loadState(repo: Repo): Promise<State> {
  return (await loadSnapshot(repo)).state;
}

export function saveSnapshot(repo: Repo, snapshot: Snapshot): void {
  try {
    writeAtomically(localPath(repo, "state.json"), JSON.stringify({ format, ...snapshot }));
  } catch {
    // It only saves time, and a sandbox or a full disk may not allow it.
  }
}

async function foldTo(repo: Repo, tip: string, from: Snapshot | undefined): Promise<Snapshot> {
  const entries = (await readJournal(repo, tip, { after: from?.tip })).reverse();
  // The snapshot is of a chain that has since been replaced.
  if (from && entries[0]?.parent !== from.tip) return foldTo(repo, tip, undefined);
  return {
    tip,
    state: fold(
      from?.state ?? emptyState(),
      entries.map(({ entry }) => entry),
    ),
  };
}

function readSaved(repo: Repo): Snapshot | undefined {
  const saved = readJsonCache<Snapshot & { format: string }>(localPath(repo, "state.json"));
  const isWhole =
    saved?.format === format && /^[0-9a-f]{40,64}$/.test(saved.tip ?? "") && Array.isArray(saved.state?.changes);
  return isWhole ? { tip: saved.tip, state: saved.state } : undefined;
}
