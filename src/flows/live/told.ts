import { localPath } from "../../git/repo.ts";
import type { Change } from "../../model/change/change.ts";
import { randomId } from "../../model/ids.ts";
import { loadState } from "../../store/snapshot.ts";
import { isWritable } from "../../system/files.ts";
import { preloadLocks } from "../../system/lock.ts";
import type { Context } from "../context.ts";
import { editMailbox, readMailbox, startWaiting } from "./mailbox.ts";
import { findNews, keyOf } from "./news.ts";

/** Wraps a wait whose result the caller will read, so that no wake-up repeats it. */
export async function tellingCaller(context: Context, id: string, wait: () => Promise<Change>): Promise<Change> {
  const { caller, repo } = context;
  if (caller.kind !== "agent" || caller.headless || !isWritable(localPath(repo))) return wait();
  const stopWaiting = startWaiting(repo, caller.name, id, randomId("w"));
  preloadLocks();
  try {
    const change = await wait();
    if (!context.signal.aborted) await markTold(context, [change]);
    return change;
  } finally {
    stopWaiting();
  }
}

/** The caller's changes with a result that it is not known to have read. */
export async function findUntold(context: Context): Promise<Change[]> {
  const { repo, caller } = context;
  return findNews(context, await loadState(repo), caller.name, readMailbox(repo, caller.name).told).map(
    ({ change }) => change,
  );
}

export async function markTold({ repo, caller }: Context, changes: Change[]): Promise<void> {
  for (const change of changes) {
    const key = keyOf(change);
    if (!key) continue;
    await editMailbox(repo, caller.name, ({ told, sent }) => {
      told[change.id] = key;
      for (const { keys } of sent) delete keys[change.id];
    });
  }
}
