import * as z from "zod/mini";
import { clip } from "../../model/text.ts";
import { findJsonObject } from "./json.ts";

const reply = z.object({
  id: z.string(),
  answer: z.pipe(
    z.pipe(
      z.string(),
      z.transform((word) => word.trim().toLowerCase()),
    ),
    z.enum(["fixed", "declined"]),
  ),
  text: z.catch(z.string(), ""),
});

const answerSchema = z.object({
  subject: z.catch(z.string(), ""),
  summary: z.catch(z.string(), ""),
  replies: z.catch(z.array(z.catch(z.optional(reply), undefined)), []),
});

export interface BuildAnswer {
  subject: string;
  summary: string;
  replies: z.infer<typeof reply>[];
}

const MAX_TEXT = 4000;

/** A builder's work is its edits, so any answer will do. One that is not JSON is its summary. */
export function parseBuild(output: string): BuildAnswer {
  const found = findJsonObject(output, "replies") ?? findJsonObject(output, "summary");
  const { subject, summary, replies } = answerSchema.parse(found?.value ?? { summary: output });
  const tidy = (text: string) => clip(text.replaceAll("\0", "").trim(), MAX_TEXT);
  return {
    subject: tidy(subject),
    summary: tidy(summary),
    replies: replies.flatMap((each) =>
      each ? { ...each, id: each.id.trim().toLowerCase(), text: tidy(each.text) } : [],
    ),
  };
}
