import type { Context } from "../../flows/context.ts";
import { verifyRange } from "../../flows/record/verify.ts";
import { Exit } from "../../system/errors.ts";
import { isUncovered, verificationText } from "../../views/sync/verify.ts";
import type { Outcome } from "../definition.ts";

export async function verify(context: Context, { range }: { range: string }): Promise<Outcome> {
  const verification = await verifyRange(context, range.trim());
  const uncovered = verification.steps.filter(isUncovered);
  return {
    data: { verified: uncovered.length === 0, uncovered, ...verification },
    text: verificationText(verification),
    exit: uncovered.length === 0 ? Exit.done : Exit.changesRequested,
  };
}
