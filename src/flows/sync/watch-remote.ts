import { CollabError } from "../../system/errors.ts";
import type { Context } from "../context.ts";

/** Syncs, and reviews what other clones cannot, until `context.signal` aborts. `every` is in milliseconds. */
export async function watchRemote(_context: Context, _options: { remote?: string; every?: number }): Promise<void> {
  throw new CollabError("reviewing for other clones is not built yet");
}
