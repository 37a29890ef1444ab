import type { Repo } from "../git/repo.ts";
import type { Entry } from "../model/events/event.ts";
import { type Story, storyCollector } from "../model/story.ts";
import { linesBackwards, readJournal, readJournalTip, skim } from "./journal.ts";

// Within a JSON string every quote is escaped, so nobody's text can pass for one of these keys.
const subjectKey = /"(?:change|task|plan)": ?"([^"]+)"/;
const openingKey = /"opens": ?\{|"type": ?"(?:filed|planned)"/;

/** Up to `limit` stories that pass `test`, the one that began last first. */
export async function findStories(repo: Repo, test: (story: Story) => boolean, limit: number): Promise<Story[]> {
  const collect = storyCollector();
  const found: Story[] = [];
  for await (const page of linesBackwards(repo)) {
    const { parseEntry } = await import("../model/events/event.ts");
    for (const line of page) {
      const story = collect(parseEntry(line));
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
export function findStoriesContaining(
  repo: Repo,
  text: string,
  test: (story: Story) => boolean,
  limit: number,
): Promise<Story[]> {
  const inJson = new RegExp(
    JSON.stringify(text)
      .slice(1, -1)
      .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"),
    "iu",
  );
  const contains = (value: unknown): boolean =>
    typeof value === "string"
      ? value.toLowerCase().includes(text.toLowerCase())
      : Object.values(typeof value === "object" ? (value ?? {}) : {}).some(contains);
  return findStoriesWith(repo, (line) => inJson.test(line) && contains(skim(line)), test, limit);
}

/** The newest change, task or plan whose id passes the test. */
export async function findStoryById(repo: Repo, isNamed: (id: string) => boolean): Promise<Story | undefined> {
  return (await findStoriesById(repo, isNamed, 1))[0];
}

export async function findStoriesById(repo: Repo, isNamed: (id: string) => boolean, limit: number): Promise<Story[]> {
  const isHit = (_: string, subject?: string) => subject !== undefined && isNamed(subject);
  return limit > 0 ? findStoriesWith(repo, isHit, (story) => story.kind !== "entry", limit) : [];
}

/** Parses and folds only the stories that have a hit, which is most of the cost of a long look. */
async function findStoriesWith(
  repo: Repo,
  isHit: (line: string, subject?: string) => boolean,
  test: (story: Story) => boolean,
  limit: number,
): Promise<Story[]> {
  const { parseEntry } = await import("../model/events/event.ts");
  const partial = new Map<string | undefined, { lines: string[]; hasHit: boolean }>();
  const found: Story[] = [];
  for await (const page of linesBackwards(repo)) {
    for (const line of page) {
      const subject = subjectKey.exec(line)?.[1];
      const seen = partial.get(subject) ?? { lines: [], hasHit: false };
      seen.lines.push(line);
      seen.hasHit ||= isHit(line, subject);
      if (subject && !openingKey.test(line)) {
        partial.set(subject, seen);
        continue;
      }
      partial.delete(subject);
      const story = seen.hasHit && seen.lines.map(parseEntry).map(storyCollector()).at(-1);
      if (story && test(story) && found.push(story) >= limit) return found;
    }
  }
  return found;
}
