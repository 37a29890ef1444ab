import { relative, resolve, sep } from "node:path";
import ms, { type StringValue } from "ms";
import { findTouching } from "../git/touched.ts";
import { subjectOf } from "../model/events/describe.ts";
import type { Entry } from "../model/events/event.ts";
import { isPrefixOf } from "../model/ids.ts";
import type { Story } from "../model/story.ts";
import { readJournal, readJournalTip } from "../store/journal.ts";
import { openJournalBell } from "../store/liveness.ts";
import { loadState } from "../store/snapshot.ts";
import { findStories, findStoriesContaining } from "../store/stories.ts";
import { usageError } from "../system/errors.ts";
import type { Context } from "./context.ts";
import { requireStory } from "./pick.ts";

export interface LogFilter {
  agent?: string;
  change?: string;
  path?: string;
  since?: string;
  until?: string;
  grep?: string;
  chat?: boolean;
  decisions?: boolean;
}

const ALL = Number.POSITIVE_INFINITY;

/** The newest stories that pass the filter, oldest first. */
export async function readStories(context: Context, filter: LogFilter, count = ALL): Promise<Story[]> {
  const { repo } = context;
  const isInTime = timeTest(filter, context.now());
  const tests = [isInTime, kindTest(filter), agentTest(filter)];
  const test = (story: Story) => story.entries[0]?.type !== "woken" && tests.every((each) => story.entries.some(each));
  const limit = filter.path ? ALL : count;
  let stories: Story[];
  if (filter.grep) stories = await findStoriesContaining(repo, filter.grep, test, filter.change ? ALL : limit);
  else stories = filter.change ? [] : await findStories(repo, test, limit);
  if (filter.change) {
    const story = await requireStory(context, await loadState(repo), filter.change);
    const isFound =
      !filter.grep || stories.some((each) => each.kind === "change" && each.change.id === story.change.id);
    stories = isFound && test(story) ? [story] : [];
  }
  return (filter.path ? await touching(context, stories, filter.path) : stories).slice(0, count).reverse();
}

/** The newest events of those stories, oldest first. */
export async function readEvents(context: Context, filter: LogFilter, count = ALL): Promise<Entry[]> {
  if (Object.values(filter).some(Boolean)) {
    const entries = (await readStories(context, filter, count)).flatMap((story): Entry[] => story.entries);
    return entries
      .filter(kindTest(filter))
      .filter(timeTest(filter, context.now()))
      .sort((a, b) => (a.at ?? "").localeCompare(b.at ?? ""))
      .slice(-count);
  }
  const tip = await readJournalTip(context.repo);
  const newest = tip ? await readJournal(context.repo, tip, { limit: count === ALL ? undefined : count }) : [];
  return newest.map(({ entry }) => entry).reverse();
}

/** Gives the newest events that pass the filter, and then each new one, until the caller gives up. */
export async function followJournal(
  context: Context,
  filter: LogFilter,
  count: number,
  give: (entry: Entry) => void,
): Promise<void> {
  const { repo, signal } = context;
  if (filter.path || filter.until)
    throw usageError("--follow does not go with --path or --until", "leave one of them out");
  const bell = openJournalBell(repo);
  const grep = filter.grep?.toLowerCase();
  const tests = [
    kindTest(filter),
    agentTest(filter),
    (entry: Entry) => !filter.change || isPrefixOf(filter.change, subjectOf(entry) ?? ""),
    (entry: Entry) => !grep || JSON.stringify(entry).toLowerCase().includes(grep),
  ];
  try {
    let after = await readJournalTip(repo);
    // A sync replays events on a new chain, where they would come by again.
    const given = new Set<string | undefined>();
    const giveNew = (entries: Entry[]) => {
      for (const entry of entries) if (given.size < given.add(entry.id).size) give(entry);
    };
    giveNew(await readEvents(context, filter, count));
    while (await bell.next(undefined, signal)) {
      const tip = await readJournalTip(repo);
      const added = tip && tip !== after ? await readJournal(repo, tip, { after }) : [];
      giveNew(
        added
          .map(({ entry }) => entry)
          .filter((entry) => tests.every((test) => test(entry)))
          .reverse(),
      );
      after = tip;
    }
  } finally {
    bell.close();
  }
}

function kindTest({ chat, decisions }: LogFilter): (entry: Entry) => boolean {
  const types = [
    ...(chat ? ["said", "slept", "hushed"] : []),
    ...(decisions ? ["decided", "ruling", "plan-approved"] : []),
  ];
  return ({ type }) => types.length === 0 || types.includes(type);
}

function agentTest({ agent }: LogFilter): (entry: Entry) => boolean {
  return (entry) =>
    !agent ||
    [entry.by, "agent" in entry && entry.agent, "reviewers" in entry && entry.reviewers]
      .flat()
      .some((name) => name && name.toLowerCase() === agent.toLowerCase());
}

async function touching({ repo, cwd }: Context, stories: Story[], typed: string): Promise<Story[]> {
  const path = relative(repo.cwd, resolve(cwd, typed)).split(sep).join("/") || ".";
  if (path.startsWith("../")) throw usageError(`${typed} is outside the repository`);
  const changes = stories.filter((story) => story.kind === "change");
  const touched = await findTouching(
    repo,
    changes.flatMap(({ change }) => change.rounds),
    path,
  );
  const isCited = (file = "") => file === path || file.startsWith(`${path}/`);
  return changes.filter(
    ({ change }) =>
      change.rounds.some(({ commit }) => touched.has(commit)) || change.findings.some(({ file }) => isCited(file)),
  );
}

function timeTest({ since, until }: LogFilter, now: Date): (entry: Entry) => boolean {
  const [from, to] = [since && parseTime(since, now, "T00:00"), until && parseTime(until, now, "T23:59:59.999")];
  return ({ at = "" }) => (!from || at >= from) && (!to || at <= to);
}

/** A bare date is a local day, from its start or to its end. */
function parseTime(typed: string, now: Date, clock: string): string {
  const text = typed.trim().toLowerCase();
  const days = ["today", "yesterday"].indexOf(text);
  const day = new Date(now.getTime() - days * 86_400_000 - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  const date = days >= 0 ? day : typed.trim();
  const isDate = /^\d{4}-\d\d-\d\d/.test(date);
  const ago = /[a-z]/.test(text) && !isDate ? ms(text.replace(/\s*ago$/, "") as StringValue) : Number.NaN;
  const time = new Date(isDate ? (date.length === 10 ? date + clock : date) : now.getTime() - ago);
  if (Number.isNaN(time.getTime()))
    throw usageError(`${typed} is no date`, "give one such as 2027-01-31, yesterday or 3d");
  return time.toISOString();
}
