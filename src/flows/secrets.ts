import type { Project } from "../git/repo.ts";
import { printable } from "../model/text.ts";
import { createRedactor } from "../workspace/secrets.ts";

// Names and ids that the fold acts on. Every other string is free text.
const structural = new Set(
  "id type at by via clone change attempt finding holder agent driver author reviewers finalReviewers branch target worktree commit tree base since start from as carries patch stackedOn status stated state severity kind job cause expires side answer stall missing into reopens forTask".split(
    " ",
  ),
);

// The lists under those keys, whose items have no key of their own to be known by.
const kept = new WeakSet<object>();

/** Gives copies of JSON data with secrets and control characters taken out of its text. */
export function withoutSecrets(project: Project): <T>(data: T) => T {
  let redact: ((text: string) => string) | undefined;
  return (data) =>
    JSON.parse(
      JSON.stringify(data, function (key, value: unknown) {
        redact ??= createRedactor(project);
        if (structural.has(key) && Array.isArray(value)) kept.add(value);
        return typeof value === "string" && !structural.has(key) && !kept.has(this) ? redact(printable(value)) : value;
      }),
    );
}
