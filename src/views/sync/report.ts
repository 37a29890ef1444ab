import type { RefUpdate, Remote } from "../../git/remote.ts";
import { describeEntry } from "../../model/events/describe.ts";
import type { Entry, Event } from "../../model/events/event.ts";
import { short } from "../../model/ids.ts";
import type { State } from "../../model/state.ts";
import { isChangeEvent } from "../../model/story.ts";
import { headlineOf } from "../standing.ts";
import { bold, indent, lines, plural, red, yellow } from "../style.ts";

export interface SyncReport {
  remote: Remote;
  received: Entry[];
  sent: Entry[];
  lost: { event: Event; reason: string }[];
  state: State;
  branches: RefUpdate[];
  /** By ref, why the remote or the pre-push hook refused a branch. */
  refused: Map<string, string>;
  notes: string[];
}

const MAX_NEWS = 10;

export function syncText({ remote, received, sent, lost, state, branches, refused, notes }: SyncReport): string {
  const touched = new Set(received.filter(isChangeEvent).map(({ change }) => change));
  const news = state.changes.filter(({ id }) => touched.has(id)).slice(-MAX_NEWS);
  const unreadable = received.filter(({ type }) => type === "unreadable").length;
  return lines(
    received.length + sent.length + branches.length === 0
      ? `No news from ${remote.name}, and nothing sent.`
      : `Synced with ${remote.name}: ${plural(received.length, "event")} received, ${sent.length} sent.`,
    ...branches.map((update) => indent(branchLine(update))),
    ...news.map((change) => indent(`${bold(change.id)}  ${headlineOf(change)}`)),
    lost.length > 0 && lostText(lost),
    ...[...refused].map(([ref, reason]) => red(`${branchName(ref)} was refused: ${reason}`)),
    ...notes.map((note) => `note: ${note}`),
    unreadable > 0 && `note: this release cannot read ${unreadable} of the events, and keeps them; upgrade gitcollab`,
  );
}

export function lostText(lost: SyncReport["lost"]): string {
  return lines(
    yellow("Another clone came first, so these are on record but have no effect:"),
    ...lost.map(({ event, reason }) => indent(`${describeEntry(event)} (${reason})`)),
  );
}

/** What the person is told before anything is published. */
export function leavingText(remote: Remote, events: number, branches: RefUpdate[]): string {
  return lines(
    `From now on, sync publishes to ${bold(remote.url)}, for all who can read it:`,
    `  the journal (${plural(events, "event")} now): tasks, plans, chat, findings, rulings, costs and the end of each check's output`,
    "  the notes in refs/notes/collab",
    "  a branch for each open change, with its last handoff and all commits below that",
    ...branches.map((update) => indent(branchLine(update), 4)),
    "Transcripts, the config, refs/collab/keep and commits that were amended away stay here.",
    "Agents may sync too, once you have.",
  );
}

export function branchName(ref: string): string {
  return ref.replace("refs/heads/", "");
}

function branchLine({ ref, to }: RefUpdate): string {
  return `${branchName(ref)} ${to ? `at ${short(to)}` : "deleted, as its change is closed"}`;
}
