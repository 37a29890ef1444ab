import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Checkout } from "../git/checkout.ts";
import type { Project } from "../git/repo.ts";
import { linkedGitDirs } from "../git/worktree-list.ts";
import { CollabError } from "../system/errors.ts";
import { readIfPresent, removeFile } from "../system/files.ts";
import { listFolder, removeIfEmpty, removeTree } from "../system/folders.ts";
import { type Release, tryLock } from "../system/lock.ts";
import { setOwner } from "./owner.ts";
import { poolFolder, sandboxFolder, slotLockPath, slotNumberOf } from "./pool-paths.ts";
import { isForeign, openSlot, removeSlot } from "./pool-slot.ts";

/** Lends a clean, detached checkout of `commit`, and waits for one when all are busy. */
export async function withCheckout<T>(
  project: Project,
  commit: string,
  { signal, owner }: { signal?: AbortSignal; owner?: string },
  work: (checkout: Checkout) => Promise<T>,
): Promise<T> {
  const { slot, release } = await leaseSlot(project, signal);
  try {
    // A lease expires while its holder sleeps, as with a closed laptop. Another process may then take the slot over.
    const [holderFile, holder] = [`${slotLockPath(project, slot)}.holder`, `${process.pid} ${Math.random()}`];
    // Writing over a file makes ext4 flush it.
    removeFile(holderFile);
    writeFileSync(holderFile, holder);
    const checkout = await openSlot(project, slot, commit);
    signal?.throwIfAborted();
    setOwner(checkout, owner ?? "");
    const result = await work(checkout);
    if (readIfPresent(holderFile) !== holder) throw checkoutLost(checkout);
    return result;
  } finally {
    await release();
  }
}

export function checkoutLost({ path }: Checkout): CollabError {
  return new CollabError(`${path} was moved to another commit while it was in use`, {
    hint: "try again with `gitcollab review`",
  });
}

/** Removes the pooled checkouts and the sandbox's caches. Checkouts in use, and those that others made, stay. */
export async function removePool(project: Project): Promise<void> {
  const pool = poolFolder(project);
  const paths = [...listFolder(pool), ...linkedGitDirs(project.repo).keys()];
  for (const slot of new Set(paths.map(slotNumberOf))) {
    const release = slot && (await tryLock(slotLockPath(project, slot)));
    if (!slot || !release) continue;
    try {
      if (!isForeign(project, slot)) removeSlot(project, slot);
    } finally {
      await release();
    }
  }
  const staying = listFolder(pool);
  const folders = sandboxFolder(project);
  for (const name of listFolder(folders)) if (!staying.includes(name)) removeTree(join(folders, name));
  for (const folder of [folders, pool]) removeIfEmpty(folder);
}

async function leaseSlot(project: Project, signal?: AbortSignal): Promise<{ slot: number; release: Release }> {
  for (let tries = 1; ; tries++) {
    signal?.throwIfAborted();
    for (let slot = 1, left = project.config.limits.reviewers + 1; left > 0; slot++) {
      const release = await tryLock(slotLockPath(project, slot));
      // Only under its lock: a slot that another process is making or removing can look like somebody else's.
      if (release && !isForeign(project, slot)) return { slot, release };
      if (release) await release();
      else left--;
    }
    await sleep(Math.min(20 * tries, 250), undefined, { signal });
  }
}
