import { readChange, readChanges } from "./changes.ts";
import { readComparison, readExcerpt } from "./comparison.ts";
import { readLanding } from "./landing.ts";
import { readOverview } from "./overview.ts";
import { readActivity } from "./running.ts";
import { readChat, readFinished, readShared } from "./shared.ts";
import { readTimeline, searchHistory } from "./timeline.ts";

export type Query = Record<string, string | undefined>;

/** What the page can fetch, by name. None of it starts a model or stores an event. */
export const reads = {
  overview: readOverview,
  timeline: readTimeline,
  search: searchHistory,
  activity: readActivity,
  changes: readChanges,
  change: readChange,
  comparison: readComparison,
  excerpt: readExcerpt,
  landing: readLanding,
  chat: readChat,
  shared: readShared,
  finished: readFinished,
};
