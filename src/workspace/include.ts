import { constants, copyFileSync, mkdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Checkout } from "../git/checkout.ts";
import { filterIgnored } from "../git/file-lists.ts";
import type { Repo } from "../git/repo.ts";
import { placeOf } from "../git/worktree-list.ts";
import type { OnActivity } from "../model/activity.ts";
import { readJsonCache, writeAtomically } from "../system/files.ts";
import { isPresent, realPathOf, stampOf } from "../system/folders.ts";
import { sourceVersion } from "./include-list.ts";

/** For each file, the version of the person's that was copied and the stamp that the copy had. */
type Copies = Record<string, { source: string; copy?: string }>;

/** Copies the person's files into a checkout. It replaces only an earlier copy that nobody has edited. */
export async function copyIncluded(repo: Repo, checkout: Checkout, files: string[], onActivity: OnActivity) {
  const copies = readCopies(checkout);
  const root = realPathOf(checkout.path);
  const due = files.filter((file) => {
    const target = join(root, file);
    // A commit can put a link on the way, to have the copy land outside.
    if (realPathOf(dirname(target)) !== dirname(target)) return false;
    const earlier = copies[file];
    return !isPresent(target) || (earlier?.copy === stampOf(target) && earlier?.source !== sourceVersion(repo, file));
  });
  if (due.length === 0) return;
  const ignored = new Set(await filterIgnored(placeOf(repo, checkout), due));
  for (const file of due) {
    if (!ignored.has(file)) {
      onActivity({
        kind: "note",
        text: `${file} was not copied: this checkout's .gitignore would let it be committed`,
      });
      continue;
    }
    const target = join(root, file);
    mkdirSync(dirname(target), { recursive: true });
    rmSync(target, { force: true });
    copyFileSync(join(repo.home, file), target, constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE);
    copies[file] = { source: sourceVersion(repo, file), copy: stampOf(target) };
  }
  writeAtomically(copiesPath(checkout), JSON.stringify(copies));
}

/** Tells the person's files that were copied here, and not edited since, from the checkout's own. */
export function privateFileTest(checkout: Checkout): (file: string) => boolean {
  const copies = readCopies(checkout);
  return (file) => Object.hasOwn(copies, file) && copies[file]?.copy === stampOf(join(checkout.path, file));
}

function readCopies(checkout: Checkout): Copies {
  return readJsonCache<Copies>(copiesPath(checkout)) ?? {};
}

function copiesPath({ gitDir }: Checkout): string {
  return join(gitDir, "collab-copies.json");
}
