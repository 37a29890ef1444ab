import type { Context } from "../../flows/context.ts";
import { look } from "../../flows/dispatch.ts";
import { isDriven } from "../../flows/handoff/whereabouts.ts";
import { narrator } from "../../flows/narrator.ts";
import { findOpenChange, nearest, requireStory } from "../../flows/pick.ts";
import type { Survey } from "../../flows/survey.ts";
import { awaitChange } from "../../flows/wait.ts";
import type { Change } from "../../model/change/change.ts";
import { nextStep } from "../../model/change/next-step.ts";
import { exitFor } from "../../model/change/phase.ts";
import { type ChangeStory, isChangeEvent } from "../../model/story.ts";
import { transcriptReader } from "../../store/transcripts.ts";
import { CollabError } from "../../system/errors.ts";
import { detailText } from "../../views/detail.ts";
import { storiesMarkdown } from "../../views/markdown.ts";
import { changeData } from "../../views/standing.ts";
import type { Outcome } from "../definition.ts";

export async function show(
  context: Context,
  { id, follow, markdown }: { id?: string; follow?: boolean; markdown?: boolean },
): Promise<Outcome> {
  const { repo, caller } = context;
  let found = await look(context);
  const name = id ? (findOpenChange(found.state, id)?.id ?? id) : latest(context, found);
  const open = findOpenChange(found.state, name);
  if (follow && open) {
    const willGoOn = (change: Change) => isDriven(repo, change) && nextStep(change).do === "build";
    await awaitChange(context, open.id, {
      narrate: narrator(context),
      passive: true,
      isOver: (now) => exitFor(now) !== 5 && !willGoOn(now),
    });
    found = await look(context);
  }
  const story = await storyOf(context, found, name);
  const attempts = story.entries.filter(({ type }) => type === "attempt");
  const transcripts = Object.fromEntries(attempts.map((attempt) => [attempt.id, transcriptReader(repo, attempt.id)()]));
  return {
    data: { ...changeData(story.change, caller.name), events: story.entries, transcripts },
    text: markdown
      ? storiesMarkdown([story], context.now())
      : detailText(story, transcripts, caller.name, context.now()),
  };
}

/** With what git shows and the journal does not have yet. */
async function storyOf(context: Context, found: Survey, name: string): Promise<ChangeStory> {
  const open = findOpenChange(found.state, name);
  const fresh = found.events.filter(isChangeEvent).filter(({ change }) => change === open?.id);
  const isUnrecorded = fresh.some((event) => "opens" in event && event.opens);
  if (open && isUnrecorded) return { kind: "change", change: open, entries: fresh, lost: {} };
  const story = await requireStory(context, found.state, name);
  return open ? { ...story, change: open, entries: [...story.entries, ...fresh] } : story;
}

function latest(context: Context, found: Survey): string {
  const { changes, settled } = found.state;
  const near = nearest(context, found, changes);
  const change =
    (near.length > 0 ? near : changes).toSorted((a, b) => a.updatedAt.localeCompare(b.updatedAt)).at(-1) ??
    settled.at(-1);
  if (change) return change.id;
  throw new CollabError("there is no change yet", { hint: "see `gitcollab status`" });
}
