import { isConfined } from "../../agents/confinement.ts";
import type { Context } from "../../flows/context.ts";
import { watchRepository } from "../../flows/live/watch.ts";
import { readJournal, readJournalTip } from "../../store/journal.ts";
import { CollabError } from "../../system/errors.ts";
import { happeningText } from "../../views/live/session.ts";
import type { Outcome } from "../definition.ts";

export async function watch(context: Context): Promise<Outcome> {
  const { repo } = context;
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
  await watchRepository(context, report);
  return { data: undefined, text: "" };
}
