import { lstatSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type Checkout, forceCheckout, listUntracked, removeUntracked } from "../git/checkout.ts";
import { listIndex, listNewFiles } from "../git/file-lists.ts";
import type { Project } from "../git/repo.ts";
import { placeOf } from "../git/worktree-list.ts";
import { createSha256 } from "../system/digest.ts";
import { CollabError, explain, withHint } from "../system/errors.ts";
import { readJsonCache, writeAtomically } from "../system/files.ts";
import { isPresent, listFolder, removeTree } from "../system/folders.ts";
import { copyIncluded } from "./include.ts";
import { includedVersion, listIncluded } from "./include-list.ts";
import { isPoolPath } from "./pool-paths.ts";
import { breakSeal, seal, sealedKey } from "./pool-seal.ts";
import { isBuildOutput, setupInputTest } from "./prepare-manifests.ts";
import { hasSubmodules, updateSubmodules } from "./prepare-submodules.ts";
import type { Watch } from "./sandbox/script.ts";
import { createRedactor } from "./secrets.ts";

/** `ran` tells whether `setup` did. */
export type Prepared = { ok: true; ran: boolean } | { ok: false; error: string };

/** Gives a checkout its included files, its submodules and its dependencies. */
export async function prepareCheckout(project: Project, checkout: Checkout, watch: Watch): Promise<Prepared> {
  try {
    const included = await listIncluded(project.repo);
    const prepare = isPoolPath(project, checkout.path) ? preparePooled : prepareWorktree;
    return { ok: true, ran: await prepare(project, checkout, included, watch) };
  } catch (error) {
    const known = explain(error);
    if (!known || watch.signal?.aborted) throw error;
    return { ok: false, error: createRedactor(project)(withHint(known)) };
  }
}

/** Starts from a bare checkout whenever an input differs, so that nothing of another commit's set-up lingers. */
async function preparePooled(project: Project, checkout: Checkout, included: string[], watch: Watch): Promise<boolean> {
  const { repo, config } = project;
  const sealed = sealedKey(checkout);
  if (!config.setup && included.length === 0 && !hasSubmodules(checkout) && !sealed) return false;
  const place = placeOf(repo, checkout);
  const index = await listIndex(place);
  const isInput = config.setup ? setupInputTest(config.setup) : () => false;
  const inputs = index.filter(({ path, isSubmodule }) => isSubmodule || isInput(path));
  const key = digest(JSON.stringify([config.setup, config.sandbox, inputs, includedVersion(repo)]));
  // What was compiled from one commit must not stand in for another's.
  const keyWithSources = () => digest(JSON.stringify([key, index]));
  if (sealed && (sealed === key || sealed === keyWithSources())) return false;

  breakSeal(checkout);
  await removeUntracked(place);
  const submodules = inputs.filter(({ isSubmodule }) => isSubmodule).map(({ path }) => path);
  for (const path of submodules) {
    removeTree(join(checkout.path, path));
    mkdirSync(join(checkout.path, path));
  }
  await updateSubmodules(repo, checkout);
  await copyIncluded(repo, checkout, included, watch.onActivity);
  if (config.setup) {
    await runSetup(project, checkout, config.setup, watch);
    await forceCheckout(place, "HEAD");
  }
  const roots = [...(await listUntracked(place)), ...submodules];
  if (config.setup || roots.length > 0) seal(checkout, roots.some(isBuildOutput) ? keyWithSources() : key, roots);
  return Boolean(config.setup);
}

/** Only ever adds: the worktree holds an agent's work. */
async function prepareWorktree(
  project: Project,
  worktree: Checkout,
  included: string[],
  watch: Watch,
): Promise<boolean> {
  const { setup } = project.config;
  await updateSubmodules(project.repo, worktree);
  await copyIncluded(project.repo, worktree, included, watch.onActivity);
  if (!setup) return false;
  const record = join(worktree.gitDir, "collab-setup.json");
  const last = readJsonCache<{ key: string; made: string[] }>(record);
  const isIntact = last?.made?.every((name) => isPresent(join(worktree.path, name)));
  if (isIntact && last?.key === (await worktreeKey(project, worktree, setup))) return false;

  const before = listFolder(worktree.path).filter((name) => !last?.made?.includes(name));
  rmSync(record, { force: true });
  await runSetup(project, worktree, setup, watch);
  const made = listFolder(worktree.path).filter((name) => !before.includes(name));
  // Taken afterwards, since an install may write its own lockfile.
  writeAtomically(record, JSON.stringify({ key: await worktreeKey(project, worktree, setup), made }));
  return true;
}

/** From the files on disk: an agent's edit to a manifest counts before it is committed. */
async function worktreeKey({ repo }: Project, worktree: Checkout, setup: string): Promise<string> {
  const place = placeOf(repo, worktree);
  const [index, added] = await Promise.all([listIndex(place), listNewFiles(place)]);
  const inputs = [...index.map(({ path }) => path), ...added].filter(setupInputTest(setup)).sort();
  const contents = inputs.flatMap((file) => {
    const path = join(worktree.path, file);
    return isPresent(path) && lstatSync(path).isFile() ? [[file, digest(readFileSync(path))]] : [];
  });
  return digest(JSON.stringify([setup, contents, index.filter(({ isSubmodule }) => isSubmodule)]));
}

async function runSetup(project: Project, checkout: Checkout, command: string, watch: Watch): Promise<void> {
  const { runScript } = await import("./sandbox/script.ts");
  const { exitCode, output } = await runScript(project, checkout, command, watch);
  if (exitCode !== 0) throw new CollabError(`setup (\`${command}\`) exited with ${exitCode}\n${output}`.trimEnd());
}

function digest(content: string | Buffer): string {
  return createSha256().update(content).digest("hex");
}
