import type { Context } from "../../flows/context.ts";
import { readEvents, readStories } from "../../flows/history.ts";
import type { Entry } from "../../model/events/event.ts";
import type { Story } from "../../model/story.ts";
import { take, takeLimit } from "./query.ts";
import type { Query } from "./reads.ts";

/** The newest events, oldest first. */
export function readTimeline(context: Context, query: Query): Promise<Entry[]> {
  return readEvents(context, {}, takeLimit(query));
}

/** What `log --grep` finds, newest first. */
export async function searchHistory(context: Context, query: Query): Promise<Story[]> {
  return (await readStories(context, { grep: take(query, "text", "text") }, takeLimit(query))).reverse();
}
