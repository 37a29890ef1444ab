import { rmSync } from "node:fs";
import { localPath, type Repo } from "../../git/repo.ts";
import { ringJournalBell } from "../../store/liveness.ts";
import { readJsonCache, writeAtomically } from "../../system/files.ts";

/** What a Codex session's hooks tell the `open` that started it. */
export interface TurnState {
  thread: string;
  isBusy: boolean;
}

export function readTurnState(repo: Repo, holder: string): TurnState | undefined {
  return readJsonCache<TurnState>(pathOf(repo, holder));
}

export function writeTurnState(repo: Repo, holder: string, state: TurnState): void {
  writeAtomically(pathOf(repo, holder), JSON.stringify(state));
  ringJournalBell(repo);
}

export function clearTurnState(repo: Repo, holder: string): void {
  rmSync(pathOf(repo, holder), { force: true });
}

function pathOf(repo: Repo, holder: string): string {
  return localPath(repo, "turns", encodeURIComponent(holder));
}
