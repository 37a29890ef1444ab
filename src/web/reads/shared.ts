import type { Context } from "../../flows/context.ts";
import type { EventOf } from "../../model/events/event.ts";
import { type Story, storyKeyOf } from "../../model/story.ts";
import { loadState } from "../../store/snapshot.ts";
import { findStories, searchJournal } from "../../store/stories.ts";
import { CollabError } from "../../system/errors.ts";
import { take, takeLimit } from "./query.ts";
import type { Query } from "./reads.ts";

type SharedStory = Extract<Story, { kind: "task" | "plan" }>;

const chatTypes = ["said", "hushed", "slept"] as const;

/** The newest messages, whole, with what kept a mention from being answered. Oldest first. */
export async function readChat({ repo }: Context, query: Query): Promise<EventOf<(typeof chatTypes)[number]>[]> {
  if ((await loadState(repo)).talk.messages.length === 0) return [];
  const words = chatTypes.map((type) => `"type":"${type}"`);
  const entries = await searchJournal(repo, words, takeLimit(query));
  return entries
    .filter((entry) => entry.type === "said" || entry.type === "hushed" || entry.type === "slept")
    .reverse();
}

/** A task or a plan, open or closed, with its events. */
export async function readShared({ repo }: Context, query: Query): Promise<SharedStory> {
  const id = take(query, "id", "id");
  const [story] = await findStories(repo, ({ entries: [first] }) => first !== undefined && storyKeyOf(first) === id, 1);
  if (story && isShared(story)) return story;
  throw new CollabError(`no task or plan is named ${id}`);
}

/** The newest tasks and plans that have closed. */
export async function readFinished({ repo }: Context, query: Query): Promise<SharedStory[]> {
  const hasClosed = ({ entries }: Story) =>
    entries.some(({ type }) => type === "task-closed" || type === "plan-closed");
  return (await findStories(repo, hasClosed, takeLimit(query))).filter(isShared);
}

function isShared(story: Story): story is SharedStory {
  return story.kind === "task" || story.kind === "plan";
}
