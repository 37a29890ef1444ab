import * as z from "zod/mini";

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
