import { existsSync } from "node:fs";
import { basename, isAbsolute, join, resolve } from "node:path";
import type { Checkout } from "../../git/checkout.ts";
import { readPathSettings } from "../../git/config.ts";
import { activeHooksFolder, fireHook } from "../../git/hook-run.ts";
import { localPath, type Project } from "../../git/repo.ts";
import type { Place } from "../../git/run.ts";
import { realPathOf } from "../../system/folders.ts";
import { version } from "../../system/installation.ts";
import { isStub } from "./install.ts";
import { STUBS_FOLDER } from "./layout.ts";
import { findUserHooksDir, readUserHooksPath } from "./user-hooks.ts";

export interface Gap {
  text: string;
  fix: string;
}

const ownHooks = ["pre-commit", "post-commit", "post-rewrite"];
const reinstall = "run `gitcollab init`";

/** Has git start each of our hooks in this checkout, and each hook start gitcollab. Nothing when all answer. */
export async function probeHooks({ repo }: Project, checkout: Checkout): Promise<Gap | undefined> {
  const place = { cwd: checkout.path, env: repo.env };
  const folder = await activeHooksFolder(place);
  if (realPathOf(folder) !== realPathOf(localPath(repo, STUBS_FOLDER))) return overridden(place, folder);
  for (const name of ownHooks) {
    // Firing somebody else's hook could do anything.
    if (!isStub(join(folder, name))) return { text: `the ${name} hook is missing or was replaced`, fix: reinstall };
    const { stderr } = await fireHook(place, name, { GITCOLLAB_HOOK: "probe" });
    const answer = stderr.trim();
    if (answer.includes(`gitcollab fired: ${version}`) && !answer.includes("gitcollab: warning")) continue;
    return { text: `the ${name} hook did not answer as it should: ${answer || "it printed nothing"}`, fix: reinstall };
  }
  return undefined;
}

/** A relative `core.hooksPath`, such as husky's, can name a folder that this worktree lacks. */
export async function probeUserHooks(project: Project, checkout: Checkout): Promise<Gap | undefined> {
  const setting = await readUserHooksPath(project, checkout);
  if (isAbsolute(setting) || existsSync(resolve(checkout.path, setting))) return undefined;
  const standIn = await findUserHooksDir(project, checkout);
  return {
    text: `your hooks folder ${setting} is missing, so ${standIn ? `those in ${standIn} run` : "none of your own hooks runs"}`,
    fix: `run the command that generates it (for husky, \`npx husky\`) in ${checkout.path}`,
  };
}

async function overridden(place: Place, folder: string): Promise<Gap> {
  const winner = (await readPathSettings(place, "core.hooksPath")).at(-1);
  const isPerWorktree = basename(winner?.origin ?? "") === "config.worktree";
  return {
    text: `git looks for hooks in ${folder}, where gitcollab's are not`,
    fix: isPerWorktree ? `run \`git config --worktree --unset core.hooksPath\` in ${place.cwd}` : reinstall,
  };
}
