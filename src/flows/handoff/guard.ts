import { existsSync } from "node:fs";
import { join } from "node:path";
import { stagedPaths } from "../../git/changed-paths.ts";
import type { CollabError } from "../../system/errors.ts";
import { settleGuard } from "../../workspace/guard.ts";
import type { Context } from "../context.ts";
import { look } from "../dispatch.ts";
import { findTrespass, trespassError } from "../share/ownership.ts";
import { settleMarkers } from "../survey.ts";
import { findReadOnly, readOnlyError } from "./whereabouts.ts";

/** Why the commit that is about to be made in the caller's worktree must not be. */
export async function refuseCommit(context: Context, indexFile?: string): Promise<CollabError | undefined> {
  const { repo, caller } = context;
  const found = await look(context);
  if (found.events.length === 0) {
    settleMarkers(found);
    settleGuard(repo, found.state);
  }
  const change = found.here && findReadOnly(found, found.here);
  if (change) return readOnlyError(change);
  // A merge brings in others' work, which is no trespass.
  if (!found.here?.head || existsSync(join(repo.ownGitDir, "MERGE_HEAD"))) return undefined;
  const trespass = await findTrespass(found, caller.name, () => stagedPaths(repo, indexFile));
  return trespass && trespassError(trespass);
}
