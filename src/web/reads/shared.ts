import type { Context } from "../../flows/context.ts";
import type { EventOf } from "../../model/events/event.ts";
import { type Story, storyKeyOf } from "../../model/story.ts";
import { loadState } from "../../store/snapshot.ts";
import { findStoriesById, findStoryById } from "../../store/stories.ts";
import { CollabError } from "../../system/errors.ts";
import { newestOf } from "./newest.ts";
import { take, takeLimit } from "./query.ts";
import type { Query } from "./reads.ts";

type SharedStory = Extract<Story, { kind: "task" | "plan" }>;

const newestChat = newestOf("said", "hushed", "slept");
const newestClosings = newestOf("task-closed", "plan-closed");
/** What has closed stays as it is, so it is looked for once. */
const closed = new Map<string | undefined, SharedStory>();

/** The newest messages, whole, with what kept a mention from being answered. Oldest first. */
export async function readChat({ repo }: Context, query: Query): Promise<EventOf<"said" | "hushed" | "slept">[]> {
  if ((await loadState(repo)).talk.messages.length === 0) return [];
  return (await newestChat(repo, takeLimit(query))).reverse();
}

/** A task or a plan, open or closed, with its events. */
export async function readShared({ repo }: Context, query: Query): Promise<SharedStory> {
  const id = take(query, "id", "id");
  const story = await findStoryById(repo, (subject) => subject === id);
  if (story && isShared(story)) return story;
  throw new CollabError(`no task or plan is named ${id}`);
}

/** The newest tasks and plans that have closed. */
export async function readFinished({ repo }: Context, query: Query): Promise<SharedStory[]> {
  const ids = new Set((await newestClosings(repo, takeLimit(query))).map(storyKeyOf));
  const missing = [...ids].filter((id) => !closed.has(id));
  const found = await findStoriesById(repo, (id) => missing.includes(id), missing.length);
  for (const story of found) if (isShared(story)) closed.set(storyKeyOf(story.entries[0]), story);
  return [...ids].flatMap((id) => closed.get(id) ?? []);
}

function isShared(story: Story): story is SharedStory {
  return story.kind === "task" || story.kind === "plan";
}
