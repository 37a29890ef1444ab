import * as z from "zod/mini";
import { defineEvent, id, sha, text, usage } from "./parts.ts";

export const talkEvents = [
  defineEvent("said", {
    text,
    mentions: z.array(text),
    /** The code that it is about: where its author stood. */
    commit: z.optional(sha),
    /** The headless wake-up that it answers. */
    wake: z.optional(id),
    usage: z.optional(usage),
  }),
  /** With `holder`, for a headless turn; without, in the agent's live session. */
  defineEvent("woken", { agent: text, messages: z.array(id), holder: z.optional(id) }),
  /** A headless wake-up that ended with no message. With `retry`, its messages wait again. */
  defineEvent("slept", {
    wake: id,
    agent: text,
    error: z.optional(text),
    retry: z.optional(z.literal(true)),
    usage: z.optional(usage),
  }),
  /** The waiting mentions of this clone wake nobody. */
  defineEvent("hushed", { text }),
  defineEvent("decided", {
    text,
    reason: z.optional(text),
    ruledOut: z.array(text),
    paths: z.array(text),
    supersedes: z.optional(id),
    /** The change that its author had open. */
    during: z.optional(id),
  }),
] as const;

export type TalkEvent = z.infer<(typeof talkEvents)[number]>;
