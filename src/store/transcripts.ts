import { appendFileSync, closeSync, mkdirSync, openSync, readSync, statSync } from "node:fs";
import { localPath, type Repo } from "../git/repo.ts";
import type { Activity } from "../model/activity.ts";
import { pruneFolder } from "../system/folders.ts";

export type TranscriptLine = Activity & { at: string };

const MAX_LINES = 5000;
const TRANSCRIPTS_KEPT = 1000;

/** Appends to what one attempt was seen to do. Transcripts stay on this machine. */
export function transcriptWriter(repo: Repo, attempt: string): (line: TranscriptLine) => void {
  let written = 0;
  return (line) => {
    if (written++ > MAX_LINES) return;
    const last = { at: line.at, kind: "note", text: `the transcript ends at its limit of ${MAX_LINES} lines` };
    try {
      if (written === 1) makeRoom(localPath(repo, "transcripts"));
      appendFileSync(pathOf(repo, attempt), `${JSON.stringify(written > MAX_LINES ? last : line)}\n`, { mode: 0o600 });
    } catch {
      // A review is worth more than its transcript.
    }
  };
}

/** Each call gives the lines that were added since the last. */
export function transcriptReader(repo: Repo, attempt: string): () => TranscriptLine[] {
  const path = pathOf(repo, attempt);
  let offset = 0;
  return () => {
    const fresh = Buffer.alloc(Math.max(0, (statSync(path, { throwIfNoEntry: false })?.size ?? 0) - offset));
    if (fresh.length === 0) return [];
    const file = openSync(path, "r");
    readSync(file, fresh, 0, fresh.length, offset);
    closeSync(file);
    const whole = fresh.subarray(0, fresh.lastIndexOf(10) + 1);
    offset += whole.length;
    return whole.toString().split("\n").flatMap(parseLine);
  };
}

function makeRoom(folder: string): void {
  mkdirSync(folder, { recursive: true });
  pruneFolder(folder, { above: TRANSCRIPTS_KEPT * 1.2 - 1, keep: TRANSCRIPTS_KEPT });
}

function parseLine(line: string): TranscriptLine[] {
  try {
    return [JSON.parse(line)];
  } catch {
    return [];
  }
}

function pathOf(repo: Repo, attempt: string): string {
  return localPath(repo, "transcripts", `${attempt}.jsonl`);
}
