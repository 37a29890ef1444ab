import type { TurnFailure } from "./turn.ts";

// A bare number could be a line in a stack trace, so a status counts only beside a word that names it as one.
const status = (codes: string) => new RegExp(`\\b(status|code|error|http)\\W{1,4}(${codes})\\b(?![:.]\\d)`, "i");

const signs: [TurnFailure, RegExp[]][] = [
  [
    "quota",
    [
      status("429|402"),
      /\b(rate|usage|session|weekly|spend(ing)?)[ _-]limit|too many requests|resource.exhausted/i,
      /hit your \w* ?limit|credit balance|out of credits|insufficient.(quota|balance)/i,
      /(?<!disk )\bquota\b/i,
    ],
  ],
  [
    "login",
    [
      status("401"),
      /not (logged|signed) in|(log|sign) ?in again|please (run \/?)?(log|sign) ?in|login (required|expired)/i,
      /\bunauthori[sz]ed|\bunauthenticated|authentication.(error|failed|required)|failed to authenticate/i,
      /(invalid|incorrect|missing).{0,3}api.key|api.key.{0,12}(invalid|not valid|missing)|(key|token) (has |is |was )?(been )?(expired|revoked)/i,
    ],
  ],
];

/** Why a turn failed, judged from the error that the agent gave. */
export function classifyFailure(error: string): TurnFailure {
  return signs.find(([, patterns]) => patterns.some((pattern) => pattern.test(error)))?.[0] ?? "error";
}
