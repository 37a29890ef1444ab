import type { CollabError } from "../../system/errors.ts";
import type { Context } from "../context.ts";
import { look } from "../dispatch.ts";
import { settleMarkers } from "../survey.ts";
import { readOnlyError } from "./hand-off.ts";
import { findReadOnly } from "./whereabouts.ts";

/** Why the commit that is about to be made in the caller's worktree must not be. */
export async function refuseCommit(context: Context): Promise<CollabError | undefined> {
  const found = await look(context);
  if (found.events.length === 0) settleMarkers(found);
  const change = found.here && findReadOnly(found, found.here);
  return change && readOnlyError(change);
}
