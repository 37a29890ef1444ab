import type { Context } from "../../flows/context.ts";
import { followJournal, type LogFilter, readEvents, readStories } from "../../flows/history.ts";
import { tallyByAgent } from "../../model/tally.ts";
import { usageError } from "../../system/errors.ts";
import { chatMarkdown, tallyText } from "../../views/share/talk.ts";
import { entryText, storiesText } from "../../views/story.ts";
import type { Outcome } from "../definition.ts";

type Input = LogFilter & { count?: number; follow?: boolean; markdown?: boolean; tally?: boolean };

const SHOWN_BEFORE_FOLLOWING = 20;

export async function log(context: Context, { count, follow, markdown, tally, ...filter }: Input): Promise<Outcome> {
  if ([follow, markdown, tally].filter(Boolean).length > 1)
    throw usageError("--follow, --markdown and --tally do not go together", "give one of them");
  if (follow) {
    if (context.surface !== "cli") throw usageError("following needs a terminal", "call it again for what is new");
    await followJournal(context, filter, count ?? SHOWN_BEFORE_FOLLOWING, (entry) =>
      context.emit({ data: entry, text: entryText(entry, context.now()) }),
    );
    return { data: undefined, text: "" };
  }
  if (tally) {
    const tallies = tallyByAgent(await readEvents(context, filter, count));
    return { data: tallies, text: tallyText(tallies) };
  }
  if (context.wantsData && !markdown) return { data: await readEvents(context, filter, count), text: "" };
  const stories = await readStories(context, filter, count);
  const entries = stories.flatMap((story) => story.entries as Parameters<typeof chatMarkdown>[0]);
  if (markdown) {
    const text = filter.chat
      ? chatMarkdown(entries)
      : (await import("../../views/markdown.ts")).storiesMarkdown(stories, context.now());
    return { data: { markdown: text }, text };
  }
  const elsewhere = context.approved ? "" : " If other clones have a record, `gitcollab sync --pull` fetches it.";
  const nothing = Object.keys(filter).length > 0 ? "Nothing matches." : `Nothing has happened yet.${elsewhere}`;
  return { data: entries, text: storiesText(stories, context.now()) || nothing };
}
