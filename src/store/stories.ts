import type { Repo } from "../git/repo.ts";
import type { Entry } from "../model/events/event.ts";
import { type Story, storyCollector } from "../model/story.ts";
import { readJournal, readJournalTip } from "./journal.ts";

const FIRST_PAGE = 200;
const LARGEST_PAGE = 25_600;

/** The journal from its newest entry back, read in growing pages so that a short look costs little. */
export async function* entriesBackwards(repo: Repo, firstPage = FIRST_PAGE): AsyncGenerator<Entry[]> {
  let tip = await readJournalTip(repo);
  for (let limit = firstPage; tip; limit = Math.min(limit * 4, LARGEST_PAGE)) {
    const page = await readJournal(repo, tip, { limit });
    yield page.map(({ entry }) => entry);
    tip = page.at(-1)?.parent;
  }
}

/** Up to `limit` stories that pass `test`, the one that began last first. */
export async function findStories(repo: Repo, test: (story: Story) => boolean, limit: number): Promise<Story[]> {
  const collect = storyCollector();
  const found: Story[] = [];
  for await (const page of entriesBackwards(repo)) {
    for (const entry of page) {
      const story = collect(entry);
      if (story && test(story) && found.push(story) >= limit) return found;
    }
  }
  return found;
}

/** The entries whose subject or JSON contains the text, newest first. Git does the searching. */
export async function searchJournal(repo: Repo, containing: string[], limit?: number): Promise<Entry[]> {
  const tip = await readJournalTip(repo);
  return tip ? (await readJournal(repo, tip, { containing, limit })).map(({ entry }) => entry) : [];
}

/** The same as `findStories`, among those that contain the text. */
export async function findStoriesContaining(
  repo: Repo,
  text: string,
  test: (story: Story) => boolean,
  limit: number,
): Promise<Story[]> {
  const wanted = JSON.stringify(text).slice(1, -1);
  // Git ignores the case of ASCII letters only, so it looks for the longest run of those.
  const ascii = wanted.split(/[^ -~]+/).reduce((longest, run) => (run.length > longest.length ? run : longest));
  const contains = (value: unknown): boolean =>
    typeof value === "string"
      ? value.toLowerCase().includes(text.toLowerCase())
      : Object.values(typeof value === "object" ? (value ?? {}) : {}).some(contains);
  const hits = (await searchJournal(repo, [ascii])).filter(contains);
  const keys = new Set(hits.map((entry) => ("change" in entry ? entry.change : entry.id)));
  const isHit = (story: Story) =>
    keys.has(story.kind === "change" ? story.change.id : story.entries[0].id) && test(story);
  return keys.size === 0 ? [] : findStories(repo, isHit, Math.min(limit, keys.size));
}
