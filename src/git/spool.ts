import { closeSync, mkdtempSync, openSync, readSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { StringDecoder } from "node:string_decoder";
import { setTimeout as sleep } from "node:timers/promises";
import { type GitOptions, git, type Place } from "./run.ts";

const CHUNK_BYTES = 64 * 1024;

/**
 * Like `streamGit`, through a temporary file. A pipe holds a millisecond of git's output, so git would stand still
 * whenever its reader collects garbage. Git runs to its end even if the caller stops reading.
 */
export async function* spoolGit(place: Place, args: string[], options: GitOptions): AsyncGenerator<string> {
  const folder = mkdtempSync(join(place.env.TMPDIR || tmpdir(), "gitcollab-"));
  const file = openSync(join(folder, "output"), "w+");
  try {
    rmSync(folder, { recursive: true });
    let hasEnded = false;
    const ending = git(place, args, { ...options, outputTo: file }).finally(() => {
      hasEnded = true;
    });
    ending.catch(() => {});
    const [chunk, decoder] = [Buffer.alloc(CHUNK_BYTES), new StringDecoder()];
    for (let at = 0; ; ) {
      const size = readSync(file, chunk, 0, CHUNK_BYTES, at);
      if (size === 0 && hasEnded) return void (await ending);
      at += size;
      if (size > 0) yield decoder.write(chunk.subarray(0, size));
      if (size < CHUNK_BYTES) await sleep(2);
    }
  } finally {
    closeSync(file);
  }
}
