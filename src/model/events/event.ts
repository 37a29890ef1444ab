import * as z from "zod/mini";
import { changeEvents } from "./change.ts";
import { type Envelope, envelope } from "./parts.ts";
import { planEvents } from "./plan.ts";
import { talkEvents } from "./talk.ts";
import { taskEvents } from "./task.ts";
import { teamEvents } from "./team.ts";

export const eventSchema = z.discriminatedUnion("type", [
  ...changeEvents,
  ...teamEvents,
  ...talkEvents,
  ...taskEvents,
  ...planEvents,
]);

export type Event = z.infer<typeof eventSchema>;
export type EventOf<Type extends Event["type"]> = Extract<Event, { type: Type }>;

/** An event before the journal has stamped it. */
export type Draft<E = Event> = E extends Event
  ? Omit<E, Exclude<keyof Envelope, "type">> & { by?: string; id?: string }
  : never;

/** An entry that a newer release wrote, or that is damaged. It is kept and reported, and changes nothing. */
interface Unreadable {
  type: "unreadable";
  id?: string;
  at?: string;
  by?: string;
  raw: string;
}

export type Entry = Event | Unreadable;

const sender = z.partial(z.pick(envelope, { id: true, at: true, by: true }));

export function parseEntry(line: string): Entry {
  let value: unknown;
  try {
    value = JSON.parse(line);
  } catch {
    return { type: "unreadable", raw: line };
  }
  return eventSchema.safeParse(value).data ?? { type: "unreadable", ...sender.safeParse(value).data, raw: line };
}
