import type { Context } from "../../flows/context.ts";
import { loadChange } from "../../flows/pick.ts";
import type { Change } from "../../model/change/change.ts";
import { loadState } from "../../store/snapshot.ts";
import { findStories } from "../../store/stories.ts";
import { take, takeLimit } from "./query.ts";
import type { Query } from "./reads.ts";

/** The newest changes that have closed. The open ones are in the overview. */
export async function readChanges({ repo }: Context, query: Query): Promise<Change[]> {
  const stories = await findStories(
    repo,
    (story) => story.kind === "change" && story.change.outcome !== undefined,
    takeLimit(query),
  );
  return stories.flatMap((story) => (story.kind === "change" ? story.change : []));
}

export async function readChange(context: Context, query: Query): Promise<Change> {
  return loadChange(context, await loadState(context.repo), take(query, "id", "id"));
}
