import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { steadyMs } from "../system/clock.ts";
import { clearStaleLock, STALE_LOCK_MS } from "./locks.ts";
import { readLooseRef } from "./plain-layout.ts";
import type { Repo } from "./repo.ts";
import { gitError, type Place, tryGit } from "./run.ts";

/** The value of a full ref name. A loose ref is read from its file, which saves starting git. */
export async function readRef(repo: Repo, ref: string): Promise<string | undefined> {
  return readLooseRef(repo.commonDir, ref) ?? resolveRevision(repo, ref);
}

export function readBranch(repo: Repo, branch: string): Promise<string | undefined> {
  return readRef(repo, `refs/heads/${branch}`);
}

export async function resolveRevision(place: Place, revision: string): Promise<string | undefined> {
  const args = ["rev-parse", "--quiet", "--verify", "--end-of-options", revision];
  const result = await tryGit(place, args);
  if (result.code > 1) throw gitError(args, result);
  return result.code === 0 ? result.stdout.trim() : undefined;
}

/** Compare and swap: false when the ref is no longer at `from` (which is nothing for a new ref). */
export async function swapRef(repo: Repo, ref: string, from: string | undefined, to: string): Promise<boolean> {
  const args = ["update-ref", "-m", "gitcollab", ref, to, from ?? ""];
  return (await moveRef(repo, ref, from, { args, targetOf: () => to })) !== undefined;
}

/** A git command that moves a ref, and fails where another writer came first. */
interface RefMove {
  args: string[];
  input?: string;
  targetOf(stdout: string): string;
}

/** Gives the ref's new value, or nothing when it is no longer at `from`. Outwaits a lock, and clears a stale one. */
export async function moveRef(
  repo: Repo,
  ref: string,
  from: string | undefined,
  { args, input, targetOf }: RefMove,
): Promise<string | undefined> {
  const deadline = steadyMs() + 3 * STALE_LOCK_MS;
  for (;;) {
    const result = await tryGit(repo, args, { input });
    const to = targetOf(result.stdout);
    if (result.code === 0) return to;
    const now = await readRef(repo, ref);
    // Git can be killed after it has moved the ref; trying again would then write everything twice.
    if (now !== from) return now === to ? to : undefined;
    const isLocked = /File exists|cannot lock references|data is locked/.test(result.stderr);
    if (!isLocked || steadyMs() > deadline) throw gitError(args, result);
    clearStaleLock(join(repo.commonDir, `${ref}.lock`));
    clearStaleLock(join(repo.commonDir, "reftable", "tables.list.lock"));
    await sleep(50);
  }
}
