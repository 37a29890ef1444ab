import type { Change } from "../model/change/change.ts";
import type { Usage } from "../model/events/parts.ts";
import type { Status } from "../model/grades.ts";
import { green, plural, red, yellow } from "./style.ts";

const two = (number: number) => String(number).padStart(2, "0");

/** Local time, with the date unless it is today's. */
export function timeText(at: string, now: Date): string {
  const time = new Date(at);
  const clock = `${two(time.getHours())}:${two(time.getMinutes())}`;
  return dateText(time) === dateText(now) ? clock : `${dateText(time)} ${clock}`;
}

export function dateText(date: Date): string {
  return `${date.getFullYear()}-${two(date.getMonth() + 1)}-${two(date.getDate())}`;
}

export function durationText(ms: number): string {
  const seconds = Math.max(0, ms / 1000);
  if (seconds < 10) return `${seconds.toFixed(1)} s`;
  if (seconds < 90) return `${Math.round(seconds)} s`;
  if (seconds < 5400) return `${Math.round(seconds / 60)} min`;
  return seconds < 172_800 ? `${Math.round(seconds / 3600)} h` : `${Math.round(seconds / 86_400)} days`;
}

export function ageText(at: string, now: Date): string {
  return durationText(now.getTime() - Date.parse(at));
}

export function statusText(status: Status): string {
  return { APPROVED: green, MINOR_ISSUES: yellow, CHANGES_REQUESTED: red }[status](status);
}

export function usageText({ durationMs, inputTokens = 0, outputTokens = 0, costUsd }: Usage): string {
  const tokens = inputTokens + outputTokens;
  return [
    durationText(durationMs),
    tokens > 0 && plural(tokens, "token"),
    costUsd && `$${costUsd.toFixed(costUsd < 0.01 ? 4 : 2)}`,
  ]
    .filter(Boolean)
    .join(", ");
}

export function spentText({ turns, durationMs, tokens, costUsd }: Change["spent"]): string {
  return `${plural(turns, "model turn")}, ${usageText({ durationMs, inputTokens: tokens, costUsd })}`;
}
