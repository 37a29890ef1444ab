import type { Change } from "./change/change.ts";
import { applyToChange, openChange, openingOf } from "./change/fold.ts";
import type { ChangeEvent } from "./events/change.ts";
import type { Entry } from "./events/event.ts";

/** One change with its events, or one entry that belongs to no change. */
export type Story =
  | { kind: "change"; change: Change; entries: ChangeEvent[]; lost: Record<string, string> }
  | { kind: "entry"; entries: [Entry] };

export type ChangeStory = Extract<Story, { kind: "change" }>;

export function isChangeEvent(entry: Entry): entry is ChangeEvent {
  return "change" in entry;
}

/** Takes entries newest first, and gives each story back once its first event has been seen. */
export function storyCollector(): (entry: Entry) => Story | undefined {
  const partial = new Map<string, ChangeEvent[]>();
  return (entry) => {
    if (!isChangeEvent(entry)) return { kind: "entry", entries: [entry] };
    const entries = partial.get(entry.change) ?? [];
    entries.push(entry);
    partial.set(entry.change, entries);
    const opening = openingOf(entry);
    if (!opening) return undefined;
    partial.delete(entry.change);
    const story: ChangeStory = {
      kind: "change",
      change: openChange(entry, opening),
      entries: entries.reverse(),
      lost: {},
    };
    for (const event of story.entries) {
      const objection = applyToChange(story.change, event);
      if (objection) story.lost[event.id] = objection;
    }
    return story;
  };
}
