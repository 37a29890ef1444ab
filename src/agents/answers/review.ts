import * as z from "zod/mini";
import type { Review } from "../../model/change/judge.ts";
import type { Severity } from "../../model/grades.ts";
import { clip, oneLine, titleOf } from "../../model/text.ts";
import { findJsonObject } from "./json.ts";

export type ReviewAnswer = Review & { commands: string[] };

/** `isFinal`: the reviewer said that it cannot review, so asking again at once is of no use. */
export type ReadReview = { ok: true; answer: ReviewAnswer } | { ok: false; problem: string; isFinal?: true };

const MAX_FINDINGS = 200;
const MAX_TEXT = 8000;

const objection = /changes[ _-]requested|request[_-]changes|unable[ _-]to[ _-]review/i;

const severityOf: Record<string, Severity> = {
  CRITICAL: "critical",
  BLOCKER: "critical",
  HIGH: "high",
  MAJOR: "high",
  MEDIUM: "medium",
  MINOR: "minor",
  LOW: "minor",
  NIT: "minor",
  INFO: "minor",
};

/** One of these words, in any letter case and with any emphasis around it. */
function word<const Words extends readonly string[]>(words: Words) {
  const plain = (text: string) =>
    text
      .replace(/^[\s*_`]+|[\s*_`.]+$/g, "")
      .replace(/[\s-]+/g, "_")
      .toUpperCase();
  return z.pipe(z.pipe(z.string().check(z.maxLength(100)), z.transform(plain)), z.enum(words));
}

const text = z.pipe(
  z.nullish(z.string()),
  z.transform((value) => clip(value?.trim() ?? "", MAX_TEXT)),
);
const list = <Item extends z.ZodMiniType>(item: Item) =>
  z.pipe(
    z.nullish(z.array(item)),
    z.transform((items) => items ?? []),
  );

const answerSchema = z.object({
  status: word(["APPROVED", "MINOR_ISSUES", "CHANGES_REQUESTED", "UNABLE_TO_REVIEW"]),
  summary: text,
  findings: list(
    z.object({
      severity: word(Object.keys(severityOf)),
      file: text,
      line: z.catch(z.nullish(z.union([z.number(), z.string()])), undefined),
      title: text,
      detail: text,
    }),
  ),
  earlier: list(z.object({ id: z.string(), state: word(["FIXED", "WITHDRAWN", "OPEN"]), note: text })),
  commands: z.catch(list(z.string()), []),
});

/** A verdict is never guessed from prose: an answer that could mean two things is unreadable. */
export function parseReview(output: string): ReadReview {
  const found = findJsonObject(output, "status");
  if (!found)
    return unreadable(
      output.trim() ? 'there is no complete and valid JSON object with a "status"' : "the answer is empty",
    );
  if (/"(status|severity)"\s*:/i.test(found.rest)) return unreadable("there is more than one verdict");
  if (found.repeated) return unreadable(`${clip(found.repeated, 50)} is given twice`);
  const parsed = answerSchema.safeParse(found.value);
  if (!parsed.success)
    return unreadable(`"${parsed.error.issues[0]?.path.join(".")}" is missing or has a value that is not allowed`);
  const { status, summary, findings, earlier, commands } = parsed.data;
  if (status === "UNABLE_TO_REVIEW") return { ok: false, problem: `it could not review: ${summary}`, isFinal: true };
  if (status !== "CHANGES_REQUESTED") {
    const doubt = findDoubt(found.rest, found.value);
    if (doubt) return unreadable(doubt);
  }
  if (findings.length > MAX_FINDINGS) return unreadable(`there are more than ${MAX_FINDINGS} findings`);
  if (findings.some(({ title, detail }) => !title && !detail)) return unreadable('a finding has no "title"');
  return {
    ok: true,
    answer: {
      status,
      summary,
      findings: findings.map(({ severity, file, line, title, detail }) => ({
        severity: severityOf[severity] ?? "high",
        ...citation(file, line),
        title: title ? clip(oneLine(title), 300) : titleOf(detail),
        detail,
      })),
      earlier: earlier.map(({ id, state, note }) => ({
        id: id.trim().toLowerCase(),
        state: state.toLowerCase() as Lowercase<typeof state>,
        note: note || undefined,
      })),
      commands: commands
        .slice(0, 50)
        .map((command) => clip(oneLine(command), 500))
        .filter(Boolean),
    },
  };
}

/** Why an approval cannot be taken at its word. */
function findDoubt(around: string, value: Record<string, unknown>): string | undefined {
  if (objection.test(around)) return "the text around the JSON contradicts its status";
  if (/\{\s*"[^"]{1,100}"\s*:[^}]*$/.test(around.slice(-100_000))) return "the answer is cut off";
  const stray = Object.keys(value).find((key) => !(key in answerSchema.shape) && holdsFindings(key, value[key]));
  if (stray) return `"${stray}" is not part of the format; use "findings"`;
  const admits =
    /\b(could ?n[o']t|can ?n[o']t|unable to|not able to|failed to) (read|access|see|open|review) (the|this|any) (diff|change|commit|files?|code|repo\w*)\s*([.,;:!]|$)/i;
  return admits.test(`${value.summary}\n${around}`) ? "it says that it could not read the change" : undefined;
}

function holdsFindings(key: string, value: unknown): boolean {
  const json = JSON.stringify(value);
  if (objection.test(json) || /"severity":/i.test(json)) return true;
  return /issue|finding|problem|block|concern|comment|bug|error/i.test(key) && Object.keys(value ?? {}).length > 0;
}

function citation(file: string, line: number | string | null | undefined): { file?: string; line?: number } {
  const [, path = "", suffix] = /^(.*?)(?::(\d+)(?:[-:]\d+)?)?$/s.exec(file.replace(/^`|`$/g, "")) ?? [];
  const number = Number(/^L?(\d{1,9})(?!\d)/.exec(String(line || suffix))?.[1]);
  return path ? { file: clip(path, 1000), line: number || undefined } : {};
}

function unreadable(problem: string): ReadReview {
  return { ok: false, problem };
}
