import type { Context } from "../../flows/context.ts";
import { type LogFilter, readEvents, readStories } from "../../flows/history.ts";
import { storyText } from "../../views/story.ts";
import { paragraphs } from "../../views/style.ts";
import type { Outcome } from "../definition.ts";

export async function log(context: Context, { count, ...filter }: LogFilter & { count?: number }): Promise<Outcome> {
  if (context.wantsData) return { data: await readEvents(context, filter, count), text: "" };
  const stories = await readStories(context, filter, count);
  const isFiltered = Object.keys(filter).length > 0;
  return {
    data: stories.flatMap(({ entries }) => entries),
    text:
      paragraphs(...stories.map((story) => storyText(story, context.now()))) ||
      (isFiltered ? "Nothing matches." : "Nothing has happened yet."),
  };
}
