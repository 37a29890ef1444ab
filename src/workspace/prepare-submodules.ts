import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type Checkout, forceCheckout } from "../git/checkout.ts";
import { resolveRevision } from "../git/refs.ts";
import type { Repo } from "../git/repo.ts";
import { fetchSubmodule, initSubmodule, listSubmodules, tryCheckout } from "../git/submodules.ts";
import { linkedGitDirs, placeOf } from "../git/worktree-list.ts";
import { readIfPresent, writeAtomically } from "../system/files.ts";
import { listFolder, realPathOf } from "../system/folders.ts";

export function hasSubmodules({ path }: Checkout): boolean {
  return existsSync(join(path, ".gitmodules"));
}

/** Fills empty submodules, and moves those that are still where gitcollab put them. Others hold somebody's work. */
export async function updateSubmodules(
  repo: Repo,
  parent: Checkout,
  relatives = [repo.commonDir, ...linkedGitDirs(repo).values()],
): Promise<void> {
  if (!hasSubmodules(parent)) return;
  for (const submodule of await listSubmodules(placeOf(repo, parent), repo.home)) {
    const { name, commit } = submodule;
    const checkout = {
      path: join(realPathOf(parent.path), submodule.path),
      gitDir: join(parent.gitDir, "modules", name),
    };
    if (realPathOf(checkout.path) !== checkout.path) continue;
    const place = { ...placeOf(repo, checkout), gitDir: checkout.gitDir };
    const twins = relatives.map((gitDir) => join(gitDir, "modules", name));
    const nearby = twins.filter((gitDir) => gitDir !== checkout.gitDir && existsSync(gitDir));
    const placedFile = join(checkout.gitDir, "collab-placed");
    const placed = readIfPresent(placedFile);
    const content = listFolder(checkout.path);
    if (
      content.every((entry) => entry === ".git") &&
      (content.length === 0 || !existsSync(join(checkout.gitDir, "index")))
    ) {
      if (content.length === 0) {
        for (const stale of ["index", "index.lock"]) rmSync(join(checkout.gitDir, stale), { force: true });
        await initSubmodule(place, submodule);
      }
      await fetchSubmodule(place, submodule, nearby);
      await forceCheckout(place, commit);
      writeAtomically(placedFile, commit);
    } else if (placed && placed !== commit && placed === (await resolveRevision(place, "HEAD"))) {
      await fetchSubmodule(place, submodule, nearby);
      if (await tryCheckout(place, commit)) writeAtomically(placedFile, commit);
    }
    if (existsSync(checkout.gitDir)) await updateSubmodules(repo, checkout, twins);
  }
}
