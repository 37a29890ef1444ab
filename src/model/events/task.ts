import * as z from "zod/mini";
import { defineEvent, id, sha, text } from "./parts.ts";

const until = z.iso.datetime();

export const taskEvents = [
  defineEvent("filed", {
    task: id,
    title: text,
    description: text,
    ruledOut: z.array(text),
    example: z.optional(sha),
    paths: z.array(text),
    /** Open tasks that must be done first. */
    after: z.array(id),
    /** The unlanded commit on which its author stood. */
    footing: z.optional(z.object({ commit: sha, change: z.optional(id) })),
  }),
  /** `holder` is the heartbeat that the lease ends with. Other clones go by `until`. */
  defineEvent("claimed", { task: id, holder: z.optional(id), until }),
  defineEvent("renewed", { task: id, claim: id, until }),
  defineEvent("released", { task: id, claim: id, text }),
  defineEvent("noted", { task: id, text }),
  defineEvent("blocked", { task: id, text }),
  defineEvent("unblocked", { task: id }),
  /** `work` is the change that carries it out. */
  defineEvent("finished", { task: id, claim: id, text: z.optional(text), work: z.optional(id) }),
  defineEvent("returned", { task: id, text }),
  defineEvent("task-closed", { task: id, outcome: z.enum(["done", "dropped"]), text: z.optional(text) }),
] as const;

export type TaskEvent = z.infer<(typeof taskEvents)[number]>;
