import type { Task } from "../../model/task.ts";
import { bullets, compose } from "./parts.ts";

/** All that a helper is told. Its reviewer gets the same as the intent. */
export function taskStatement({ description, example, ruledOut, paths, notes }: Task): string {
  return compose(
    description,
    example && `Follow the example in commit ${example} (\`git show ${example}\`).`,
    ruledOut.length > 0 && `Ruled out already:\n${bullets(ruledOut)}`,
    paths.length > 0 && `Its paths: ${paths.join(", ")}`,
    notes.length > 0 && `Notes so far:\n${bullets(notes.map(({ by, text }) => `${by}: ${text}`))}`,
  ).trimEnd();
}
