import { rmSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Checkout } from "../git/checkout.ts";
import { readJsonCache, under, writeAtomically } from "../system/files.ts";
import { listFolder, realPathOf, removeTree, stampOf } from "../system/folders.ts";

/** What preparing put in a pooled checkout. `key` stands for all that it was made from. */
interface Seal {
  key: string;
  roots: string[];
}

export function seal(checkout: Checkout, key: string, roots: string[]): void {
  const stamps: [string, string][] = [];
  walk(checkout, roots, (entry, stamp) => stamps.push([entry, stamp]) > 0);
  writeAtomically(stampsPath(checkout), JSON.stringify(stamps));
  writeAtomically(sealPath(checkout), JSON.stringify({ key, roots } satisfies Seal));
}

export function sealedKey(checkout: Checkout): string | undefined {
  return readJsonCache<Seal>(sealPath(checkout))?.key;
}

export function breakSeal(checkout: Checkout): void {
  rmSync(sealPath(checkout), { force: true });
}

/**
 * Removes what was added to the sealed paths since, and gives those that may stay. When a sealed file was changed or
 * removed, none may stay, and the checkout is prepared afresh.
 */
export function restoreSealed(checkout: Checkout): string[] {
  const roots = readJsonCache<Seal>(sealPath(checkout))?.roots;
  if (!roots) return [];
  const stamps = new Map(readJsonCache<[string, string][]>(stampsPath(checkout)) ?? [["", "lost"]]);
  const isDirect = (root: string) =>
    realPathOf(dirname(join(checkout.path, root))) === dirname(join(checkout.path, root));
  walk(checkout, roots.filter(isDirect), (entry, stamp) => {
    if (stamps.get(entry) === stamp) return stamps.delete(entry);
    removeTree(join(checkout.path, entry));
    return false;
  });
  if (stamps.size === 0) return roots;
  breakSeal(checkout);
  return [];
}

/** Enters a folder when `visit` says so. */
function walk(checkout: Checkout, entries: string[], visit: (entry: string, stamp: string) => boolean): void {
  for (const entry of entries) {
    const path = `${checkout.path}/${entry}`;
    const stamp = stampOf(path);
    if (!stamp || !visit(entry, stamp) || stamp !== "folder") continue;
    const inside = listFolder(path).map((name) => `${entry}/${name}`);
    walk(checkout, inside, visit);
  }
}

function sealPath({ gitDir }: Checkout): string {
  return under(gitDir, "collab-seal.json");
}

function stampsPath({ gitDir }: Checkout): string {
  return under(gitDir, "collab-stamps.json");
}
