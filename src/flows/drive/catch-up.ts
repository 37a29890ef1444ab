import { findConflictMarkers, startMerge } from "../../git/checked-out-branch.ts";
import { placeOf, type Worktree } from "../../git/worktree-list.ts";
import { type Change, lastRound } from "../../model/change/change.ts";
import { blockersOf } from "../../model/change/findings.ts";
import type { NewFinding } from "../../model/change/judge.ts";
import { SYSTEM } from "../../model/config.ts";
import type { Context } from "../context.ts";

/**
 * Merges the target into the worktree of a change that `accept` sent back, since a sandboxed driver cannot rebase.
 * True when the merge waits for the driver's edits.
 */
export async function catchUp({ repo }: Context, change: Change, worktree: Worktree): Promise<boolean> {
  const wasSentBack = lastRound(change)?.returned && blockersOf(change).some(({ by }) => by === SYSTEM);
  return wasSentBack ? startMerge(placeOf(repo, worktree), change.target) : false;
}

/** A finding if the commit still has markers from that merge, so that no reviewer is paid to see them. */
export async function findUnresolved({ repo }: Context, change: Change, commit: string): Promise<NewFinding[]> {
  if (!change.rounds.some(({ returned }) => returned)) return [];
  const files = await findConflictMarkers(repo, commit, change.target);
  if (files.length === 0) return [];
  const detail = `Resolve the conflicts with ${change.target} in ${files.slice(0, 20).join(", ")}.`;
  return [{ severity: "high", file: files[0], title: "Conflict markers are left", detail }];
}
