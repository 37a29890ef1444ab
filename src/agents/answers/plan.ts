import * as z from "zod/mini";
import type { PlanDraft } from "../../model/events/plan.ts";
import { clip, titleOf } from "../../model/text.ts";
import { findJsonObject } from "./json.ts";
import { listOf, objectOf, string } from "./schemas.ts";

const MAX_TEXT = 20_000;
const MAX_ITEMS = 100;

export const draftSchema = objectOf({
  approach: string,
  files: listOf(string),
  tradeoffs: listOf(string),
  risks: listOf(string),
  slices: listOf(objectOf({ title: string, description: string })),
  message: string,
});

export const challengeSchema = objectOf({ objections: listOf(string), message: string, agrees: { type: "boolean" } });

const text = z.pipe(
  z.nullish(z.string()),
  z.transform((value) => clip(value?.trim() ?? "", MAX_TEXT)),
);
/** Models also write a list of one as a string, and an item as an object such as `{ "path": …, "why": … }`. */
const texts = z.pipe(
  z.pipe(
    z.optional(z.unknown()),
    z.transform((given): (string | null | undefined)[] => [given ?? []].flat().map(asWords)),
  ),
  z.pipe(
    z.array(text).check(z.maxLength(MAX_ITEMS)),
    z.transform((items) => items.filter(Boolean)),
  ),
);
const slice = z.union([
  z.object({ title: text, description: text }),
  z.pipe(
    text,
    z.transform((title) => ({ title, description: "" })),
  ),
]);

const draftAnswer = z.object({
  approach: text,
  files: texts,
  tradeoffs: texts,
  risks: texts,
  slices: z.array(slice).check(z.maxLength(MAX_ITEMS)),
  message: text,
});
const challengeAnswer = z.object({ agrees: z.boolean(), objections: texts, message: text });

/** A plan in prose is a plan of one slice. Nothing for an empty answer, or for JSON that is no plan. */
export function parseDraft(output: string, title: string): { draft: PlanDraft; text: string } | undefined {
  const found = findJsonObject(output, "slices");
  if (!found && /^\s*(```json|\{|$)/.test(output)) return undefined;
  const parsed = draftAnswer.safeParse(found?.value ?? { approach: output, slices: [title] }).data;
  const slices = parsed?.slices
    .filter((each) => each.title || each.description)
    .map((each) => ({ ...each, title: each.title || titleOf(each.description) }));
  if (!parsed || !slices?.length) return undefined;
  const { message, ...draft } = parsed;
  return { draft: { ...draft, slices }, text: message };
}

/** Agreement is never guessed: prose is an objection, and so is agreement with objections. */
export function parseChallenge(output: string): { agrees: boolean; objections: string[]; text: string } | undefined {
  if (output.trim() === "") return undefined;
  const found = findJsonObject(output, "agrees");
  const parsed = found && !found.rest.includes('"agrees"') ? challengeAnswer.safeParse(found.value).data : undefined;
  if (!parsed) return { agrees: false, objections: [clip(output.trim(), MAX_TEXT)], text: "" };
  const { agrees, objections, message } = parsed;
  if (agrees || objections.length > 0) return { agrees: objections.length === 0, objections, text: message };
  return { agrees, objections: [message || "It disagrees, and gives no reason."], text: "" };
}

function asWords(item: unknown): string {
  return item && typeof item === "object"
    ? Object.values(item).map(asWords).filter(Boolean).join(": ")
    : String(item ?? "");
}
