import { cpSync, existsSync, linkSync, lstatSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { addEmptyWorktree, type Checkout, forceCheckout, removeUntracked } from "../git/checkout.ts";
import { ADDING_TO_POOL, forgetWorktree, whileAdding } from "../git/half-added.ts";
import type { Project, Repo } from "../git/repo.ts";
import { linkedGitDirs, placeOf } from "../git/worktree-list.ts";
import { CollabError, messageOf } from "../system/errors.ts";
import { readIfPresent, removeFile, under } from "../system/files.ts";
import { listFolder, removeTree, stampOf } from "../system/folders.ts";
import { slotPath } from "./pool-paths.ts";
import { restoreSealed } from "./pool-seal.ts";
import { findUntracked, recallUntracked, searchAhead } from "./pool-strays.ts";

/** The index as gitcollab left it. A slot without one is half-made. */
const OWN_INDEX = "collab-index";
/** What a git that was killed, or a reviewer's own git commands, can leave in the git dir. */
const debris = /\.lock$|^(rebase-merge|rebase-apply|sequencer|info|config\.worktree|BISECT_\w+|collab-handoff.*)$/;

/** Brings a leased slot to `commit`. One that is damaged in any way is made anew. */
export async function openSlot(project: Project, slot: number, commit: string): Promise<Checkout> {
  const path = slotPath(project, slot);
  const gitDir = linkedGitDirs(project.repo).get(path);
  try {
    if (gitDir && stampOf(path) === "folder") return await reuse(project.repo, { path, gitDir }, commit);
  } catch {
    // A cause that lies outside the slot shows again below.
  }
  try {
    return await create(project, slot, commit);
  } catch (error) {
    removeSlot(project, slot);
    throw explainFilter(error, commit);
  }
}

/** Does for each slot what would otherwise delay its next use. For a process that has nothing else to do. */
export async function readySlots(repo: Repo): Promise<void> {
  for (const [path, gitDir] of linkedGitDirs(repo))
    if (isOurs(gitDir)) await searchAhead(repo, { path, gitDir }, under(gitDir, OWN_INDEX)).catch(() => {});
}

/** Also forgets the slot where it stood before a move. `git worktree prune` would forget the user's worktrees too. */
export function removeSlot(project: Project, slot: number): void {
  const path = slotPath(project, slot);
  for (const [known, gitDir] of linkedGitDirs(project.repo)) {
    if (known === path || (basename(known) === basename(path) && isOurs(gitDir))) forgetWorktree(gitDir);
  }
  removeTree(path);
}

/** Whether the slot's place is taken by a checkout that is not the pool's. */
export function isForeign(project: Project, slot: number): boolean {
  const path = slotPath(project, slot);
  const gitDir = linkedGitDirs(project.repo).get(path);
  if (gitDir) return !isOurs(gitDir) && existsSync(under(gitDir, "index"));
  if (stampOf(join(path, ".git")) === "folder") return true;
  const link = readIfPresent(join(path, ".git"))?.replace("gitdir: ", "").trim();
  const back = link && readIfPresent(resolve(path, link, "gitdir"))?.trim();
  return Boolean(link && back && dirname(resolve(path, link, back)) === path);
}

async function create(project: Project, slot: number, commit: string): Promise<Checkout> {
  const { repo } = project;
  const path = slotPath(project, slot);
  removeSlot(project, slot);
  mkdirSync(dirname(path), { recursive: true });
  const gitDir = await whileAdding(repo, () => register(repo, path, commit));
  clearDebris(gitDir);
  await forceCheckout(placeOf(repo, { path, gitDir }), commit);
  twin(under(gitDir, "index"), under(gitDir, OWN_INDEX));
  return { path, gitDir };
}

async function register(repo: Repo, path: string, commit: string): Promise<string> {
  await addEmptyWorktree(repo, path, commit, ADDING_TO_POOL);
  const gitDir = linkedGitDirs(repo).get(path);
  if (!gitDir)
    throw new CollabError(`git did not register ${path}`, { hint: "run `git worktree prune` and try again" });
  writeFileSync(under(gitDir, "collab-pool"), "");
  removeFile(under(gitDir, "locked"));
  return gitDir;
}

async function reuse(repo: Repo, checkout: Checkout, commit: string): Promise<Checkout> {
  const { path, gitDir } = checkout;
  const [index, own, before] = [under(gitDir, "index"), under(gitDir, OWN_INDEX), under(gitDir, `${OWN_INDEX}.before`)];
  renameSync(own, before);
  // The last user's index could hide an edit behind skip-worktree, or a stray file by tracking it.
  twin(before, index);
  clearDebris(gitDir);
  restoreLink(checkout);
  const kept = restoreSealed(checkout);
  const place = placeOf(repo, checkout);
  // Looking for strays changes nothing, so it can run beside the checkout. At worst that voids the earlier search.
  const [moved, found] = await Promise.allSettled([
    forceCheckout(place, commit, { unheard: true }),
    recallUntracked(checkout, before) ?? findUntracked(repo, checkout, before),
  ]);
  if (found.status === "rejected" || moved.status === "rejected") throw new Error(`cannot reuse ${path}`);
  const suspects = found.value.filter((entry) => !kept.includes(entry));
  if (suspects.length > 0) await removeUntracked(place, kept, suspects);
  twin(index, own);
  removeFile(before);
  return checkout;
}

/** For a filter that runs as one long process, git itself only says that the remote end hung up. */
function explainFilter(error: unknown, commit: string): unknown {
  const message = messageOf(error);
  const missing = /([^\s:]+): (command )?not found/.exec(message)?.[1];
  if (!missing && !/filter/.test(message)) return error;
  return new CollabError(`cannot check out ${commit.slice(0, 7)}, as a required filter failed\n${message}`, {
    hint: missing ? `install ${missing} and put it on PATH` : "see `git config --get-regexp ^filter`",
  });
}

function isOurs(gitDir: string): boolean {
  return existsSync(under(gitDir, "collab-pool"));
}

function clearDebris(gitDir: string): void {
  for (const name of listFolder(gitDir)) if (debris.test(name)) removeTree(under(gitDir, name));
}

function restoreLink({ path, gitDir }: Checkout): void {
  const [file, link] = [join(path, ".git"), `gitdir: ${gitDir}\n`];
  if (lstatSync(file, { throwIfNoEntry: false })?.isFile() && readIfPresent(file) === link) return;
  removeTree(file);
  writeFileSync(file, link);
}

/** Git replaces an index and never writes into one, so a hard link is a free copy. */
function twin(from: string, to: string): void {
  removeFile(to);
  try {
    linkSync(from, to);
  } catch {
    // Git tells by the index's own time which files may have changed within the same second.
    cpSync(from, to, { preserveTimestamps: true });
  }
}
