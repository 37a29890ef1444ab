import { isConfined } from "../../agents/confinement.ts";
import type { Context } from "../../flows/context.ts";
import { REMOTE_WATCH } from "../../flows/live/foreign.ts";
import { watchRepository } from "../../flows/live/watch.ts";
import { watchRemote } from "../../flows/sync/watch-remote.ts";
import { readJournal, readJournalTip } from "../../store/journal.ts";
import { becomeHolder, ringJournalBell } from "../../store/liveness.ts";
import { CollabError, usageError } from "../../system/errors.ts";
import { happeningText } from "../../views/live/session.ts";
import type { Outcome } from "../definition.ts";
import { requirePerson } from "../execute.ts";

export async function watch(context: Context, input: { remote?: boolean; every?: number }): Promise<Outcome> {
  const { repo } = context;
  if (input.remote) requirePerson(context, "`gitcollab watch --remote`");
  else if (input.every !== undefined)
    throw usageError("--every needs --remote", "changes in this clone are seen at once");
  if (isConfined(context.env, repo)) {
    throw new CollabError("no review can start inside this sandbox", {
      hint: "the person runs `gitcollab watch` in a terminal of their own",
    });
  }
  let seen = await readJournalTip(repo);
  const report = async () => {
    const tip = await readJournalTip(repo);
    const added = tip && tip !== seen ? await readJournal(repo, tip, { after: seen }) : [];
    seen = tip;
    for (const { entry } of added.reverse()) context.emit({ data: entry, text: happeningText(entry, context.now()) });
  };
  context.progress(`watching ${repo.home} for handoffs; Ctrl-C ends it`);
  await (input.remote ? watchWithRemote(context, input.every, report) : watchRepository(context, report));
  return { data: undefined, text: "" };
}

/** When either of the two ends, so does the other. */
async function watchWithRemote(started: Context, every: number | undefined, report: () => Promise<void>) {
  const ending = new AbortController();
  const context = { ...started, signal: AbortSignal.any([started.signal, ending.signal]) };
  const optIn = becomeHolder(context.repo, REMOTE_WATCH);
  ringJournalBell(context.repo);
  const watches = [watchRepository(context, report), watchRemote(context, { every })];
  await Promise.allSettled(watches.map((each) => each.finally(() => ending.abort())));
  optIn.release();
  await Promise.all(watches);
}
