import * as z from "zod/mini";
import { defineEvent, id, sha, text, usage } from "./parts.ts";

const draft = z.object({
  approach: text,
  files: z.array(text),
  tradeoffs: z.array(text),
  risks: z.array(text),
  slices: z.array(z.object({ title: text, description: text })).check(z.minLength(1)),
});
export type PlanDraft = z.infer<typeof draft>;

export const planEvents = [
  defineEvent("planned", {
    plan: id,
    title: text,
    goal: text,
    architect: text,
    challenger: text,
    /** The architect's model, where it is not its usual one. */
    model: z.optional(text),
    target: text,
    commit: sha,
    swap: z.boolean(),
    holder: id,
  }),
  /** A process takes the plan up again, to debate it or to build it. */
  defineEvent("plan-resumed", { plan: id, holder: id }),
  defineEvent("plan-turn", { plan: id, agent: text }),
  defineEvent("drafted", { plan: id, turn: id, draft, text, usage }),
  defineEvent("challenged", { plan: id, turn: id, agrees: z.boolean(), objections: z.array(text), text, usage }),
  defineEvent("interjected", { plan: id, text }),
  defineEvent("halted", {
    plan: id,
    reason: z.enum(["agreed", "stuck", "limit", "stopped", "failed"]),
    text,
    usage: z.optional(usage),
  }),
  defineEvent("plan-approved", { plan: id, title: text, approach: text, files: z.array(text), swap: z.boolean() }),
  defineEvent("plan-closed", { plan: id, outcome: z.enum(["landed", "rejected"]), text: z.optional(text) }),
] as const;

export type PlanEvent = z.infer<(typeof planEvents)[number]>;
