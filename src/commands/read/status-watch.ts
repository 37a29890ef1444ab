import type { Context } from "../../flows/context.ts";
import { look } from "../../flows/dispatch.ts";
import type { Survey } from "../../flows/survey.ts";
import type { State } from "../../model/state.ts";
import { claimOf } from "../../model/task.ts";
import { openJournalBell } from "../../store/liveness.ts";
import { transcriptReader } from "../../store/transcripts.ts";
import { usageError } from "../../system/errors.ts";
import { HEARTBEAT_STALE_MS } from "../../system/heartbeat.ts";
import { activityText } from "../../views/activity.ts";
import { bold, dim, lines, paragraphs } from "../../views/style.ts";
import type { Outcome } from "../definition.ts";

const CLOCK_MS = 60_000;
const ACTIVITY_SHOWN = 4;

/** Shows the overview again whenever something happens, until Ctrl-C. */
export async function watchStatus(
  context: Context,
  statusOf: (context: Context, found: Survey) => Promise<Outcome>,
): Promise<Outcome> {
  const { repo, signal, redraw } = context;
  if (context.surface !== "cli") throw usageError("watching needs a terminal", "call it again for what is new");
  const bell = openJournalBell(repo, { transcripts: redraw !== undefined });
  try {
    for (let last = ""; !signal.aborted; ) {
      const found = await look(context);
      const { data, text } = await statusOf(context, found);
      const running = runningTurns(found.state);
      const activity = running.flatMap(({ id, agent }) =>
        transcriptReader(repo, id)()
          .slice(-ACTIVITY_SHOWN)
          .map((line) => activityText(agent, line)),
      );
      const json = JSON.stringify(data);
      if (redraw)
        redraw(
          paragraphs(
            dim("gitcollab status, live. Ctrl-C ends it."),
            activity.length > 0 && lines(bold("Now"), ...activity),
            text,
          ),
        );
      else if (json !== last) context.emit({ data, text: `${text}\n` });
      last = json;
      // A process that dies and a lease that lapses ring no bell, and the ages on the screen move by themselves.
      const isAnyHeld = running.length > 0 || found.state.tasks.some(claimOf);
      await bell.next(
        isAnyHeld ? HEARTBEAT_STALE_MS : found.state.changes.length > 0 && redraw ? CLOCK_MS : undefined,
        signal,
      );
    }
  } finally {
    bell.close();
  }
  return { data: undefined, text: "" };
}

function runningTurns({ changes, plans, talk }: State): { id: string; agent: string }[] {
  return [...changes.flatMap(({ attempts }) => attempts), ...plans.flatMap(({ turn }) => turn ?? []), ...talk.wakes];
}
