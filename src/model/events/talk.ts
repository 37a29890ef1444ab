import * as z from "zod/mini";
import { defineEvent, id, text } from "./parts.ts";

export const talkEvents = [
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
