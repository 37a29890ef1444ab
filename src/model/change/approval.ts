import { type Change, lastRound, type Round, type Verdict } from "./change.ts";
import { judgementOf } from "./phase.ts";

/** A round whose content was found in some commits. */
export interface Match {
  change: Change;
  round: Round;
  isIncomplete: boolean;
}

/** Why the content of that round is not approved; nothing where it is. */
export function faultOf({ change, round, isIncomplete }: Match): string | undefined {
  const { outcome, id } = change;
  if (isIncomplete) return `${id} has events that this release cannot read; upgrade gitcollab`;
  if (outcome?.type === "rejected") return `${id} was rejected`;
  const override = overrideOf(change);
  if (override) return `${id} was accepted by override: ${override}`;
  const last = lastRound(change) as Round;
  if (round !== last) return `it is round ${round.number} of ${id}, which went on to round ${last.number}`;
  if (outcome?.type === "closed" && outcome.into) return `${id} was taken into ${outcome.into}`;
  const judgement = judgementOf(change);
  if (judgement === "approved") return undefined;
  const words = {
    "changes-requested": "changes were requested",
    "needs-person": "a check fails",
    "in-review": "it is still in review",
  };
  return `${id} is not approved: ${words[judgement as keyof typeof words] ?? `it is ${judgement}`}`;
}

export function overrideOf({ outcome, acceptance }: Change): string | undefined {
  return (outcome?.type === "landed" ? outcome : acceptance)?.override;
}

/** Whether all who judged the round judged this content. The verdicts say so, not the handoff. */
export function wasJudged(round: Round, isContent: (verdict: Verdict) => boolean): boolean {
  return round.verdicts.length > 0 && round.verdicts.every(isContent);
}
