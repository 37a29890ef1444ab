import { type TranscriptLine, transcriptReader } from "../store/transcripts.ts";
import { steadyMs } from "../system/clock.ts";
import { activityText, attemptText, type Speaker, silenceText } from "../views/activity.ts";
import type { Context } from "./context.ts";

/** Call it with the running attempts whenever something may have happened; it says what is new. */
export type Narrator = (running: (Speaker & { id: string })[]) => void;

const SILENCE_MS = 60_000;

/** `quiet` says only which attempts start, and that they are still at work. */
export function narrator(context: Context, { quiet = false } = {}): Narrator {
  const followed = new Map<string, { speaker: Speaker; read(): TranscriptLine[] }>();
  let spokeAt = steadyMs();
  const say = (text: string | undefined) => {
    if (!text) return;
    context.progress(text);
    spokeAt = steadyMs();
  };
  const catchUp = () => {
    for (const { speaker, read } of quiet ? [] : followed.values())
      for (const line of read()) say(activityText(speaker.agent, line));
  };
  return (running) => {
    catchUp();
    for (const id of followed.keys()) if (!running.some((attempt) => attempt.id === id)) followed.delete(id);
    for (const attempt of running.filter(({ id }) => !followed.has(id))) {
      followed.set(attempt.id, { speaker: attempt, read: transcriptReader(context.repo, attempt.id) });
      say(attemptText(attempt));
      catchUp();
    }
    if (running.length > 0 && steadyMs() - spokeAt >= SILENCE_MS) say(silenceText(running, context.now()));
  };
}
