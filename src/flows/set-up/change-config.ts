import { join, resolve } from "node:path";
import { hasMovedOn } from "../../config/approved.ts";
import { type Edit, editConfigFile } from "../../config/edit.ts";
import { type ConfigFile, DEFAULT_FILE, findConfigFile } from "../../config/file.ts";
import { localPath, worktreesRoot } from "../../git/repo.ts";
import { findAgent } from "../../model/config.ts";
import { CollabError } from "../../system/errors.ts";
import { withLock } from "../../system/lock.ts";
import { removePool } from "../../workspace/pool.ts";
import { type Context, contextFor } from "../context.ts";
import { approveConfig, personCheckout } from "./approve.ts";
import { provideWorktrees } from "./provide-worktrees.ts";

/**
 * Edits the person's config file and approves the result; a new agent gets its worktree. Whether the caller may do
 * this is for the caller to check. Gives a context with the new config.
 */
export async function changeConfig(context: Context, edits: Edit[]): Promise<Context> {
  const change = async () => {
    const current = contextFor(context, context.repo);
    return (await approveConfig(current, await editConfigFile(requireApprovedFile(current), edits))).context;
  };
  return catchUp(context, await withLock(localPath(context.repo, "locks", "config"), change));
}

/** Approves the config file as it is now. */
export async function trustConfig(context: Context): Promise<Context> {
  const file = findConfigFile(personCheckout(context));
  if (!file) throw new CollabError("there is no config file to approve", { hint: "`gitcollab init` writes one" });
  return catchUp(context, (await approveConfig(context, file)).context);
}

async function catchUp(before: Context, after: Context): Promise<Context> {
  const hasMoved = worktreesRoot(before) !== worktreesRoot(after);
  if (hasMoved) await removePool(before);
  const agents = after.config.agents.filter(({ name }) => hasMoved || !findAgent(before.config, name));
  for (const { problem } of await provideWorktrees(after, agents)) if (problem) after.progress(`warning: ${problem}`);
  return { ...after, caller: before.caller };
}

/** Editing a file that has moved on would approve, unseen, whatever else has changed in it. */
function requireApprovedFile(context: Context): ConfigFile {
  const { repo, approved } = context;
  const checkout = personCheckout(context);
  const file = findConfigFile(checkout);
  if (!approved?.source) return file ?? { path: join(checkout, DEFAULT_FILE), text: "", settings: {} };
  if (file?.path === resolve(repo.home, approved.source.path) && !hasMovedOn(repo, approved)) return file;
  throw new CollabError(`the config has changed since ${approved.source.path} was approved`, {
    hint: file
      ? "read it, approve it with `gitcollab config trust`, and try again"
      : "the file is gone; bring it back, or write a new one with `gitcollab init`",
  });
}
