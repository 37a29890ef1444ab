import * as z from "zod/mini";
import { severities } from "../grades.ts";

export const sha = z.string().check(z.regex(/^([0-9a-f]{40}|[0-9a-f]{64})$/));
export const id = z.string().check(z.regex(/^[a-z0-9][a-z0-9-]{0,63}$/));
export const text = z.string();
export const count = z.number().check(z.gte(0));

/** What one model turn cost. Tokens and cost are there when the agent's CLI gives them. */
export const usage = z.object({
  durationMs: count,
  inputTokens: z.optional(count),
  outputTokens: z.optional(count),
  costUsd: z.optional(count),
});
export type Usage = z.infer<typeof usage>;

export const checkResult = z.object({
  name: text,
  command: text,
  exitCode: z.number(),
  /** The redacted end of the output. */
  output: text,
  durationMs: count,
  cached: z.optional(z.boolean()),
  failsOnBase: z.optional(z.boolean()),
});
export type CheckResult = z.infer<typeof checkResult>;

export const raisedFinding = z.object({
  id,
  severity: z.enum(severities),
  file: z.optional(text),
  line: z.optional(count),
  title: text,
  detail: text,
  /** What the finding cites that the commit does not have. */
  missing: z.optional(z.enum(["file", "line"])),
});
export type RaisedFinding = z.infer<typeof raisedFinding>;

export const budget = z.object({ tokens: z.optional(count), usd: z.optional(count) });
export type Budget = z.infer<typeof budget>;

export const envelope = z.object({
  v: z.literal(1),
  id,
  type: text,
  at: z.iso.datetime(),
  /** An agent's name, `person` or `gitcollab`. */
  by: text,
  /** The clone in which it happened. */
  clone: id,
  /** The agent through whose shell the person typed. */
  via: z.optional(text),
});
export type Envelope = z.infer<typeof envelope>;

export function defineEvent<const Type extends string, Shape extends z.core.$ZodLooseShape>(type: Type, shape: Shape) {
  return z.object({ ...envelope.shape, type: z.literal(type), ...shape });
}
