import type * as z from "zod/mini";
import { type CollabError, usageError } from "../system/errors.ts";
import { shippedPath } from "../system/installation.ts";
import { type Settings, settingsSchema } from "./schema.ts";

/** `origin` starts each line of the message. */
export function parseSettings(data: unknown, origin: string): Settings {
  const result = settingsSchema.safeParse(data);
  if (result.success) return result.data;
  throw configError(result.error.issues, origin);
}

export function configError(issues: z.core.$ZodIssue[], origin: string): CollabError {
  const problems = issues.flatMap(describe).map((problem) => `${origin}: ${problem}`);
  return usageError(problems.join("\n"), `${shippedPath("docs", "config.md")} describes every key`);
}

function describe(issue: z.core.$ZodIssue): string[] {
  const keyOf = (...more: string[]) => [...issue.path, ...more].join(".") || "the config";
  if (issue.code === "unrecognized_keys") return issue.keys.map((key) => `${keyOf(key)} ${issue.message}`);
  const cause = issue.code === "invalid_key" ? issue.issues[0] : issue;
  return [`${keyOf()} ${cause?.message}`];
}
