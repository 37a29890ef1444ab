import type { Context } from "../../flows/context.ts";
import { explainLine } from "../../flows/record/why.ts";
import { changeData } from "../../views/standing.ts";
import { explanationText } from "../../views/sync/why.ts";
import type { Outcome } from "../definition.ts";

export async function why(context: Context, { place }: { place: string }): Promise<Outcome> {
  const explanation = await explainLine(context, place);
  const origins = explanation.origins.map((each) => ({
    ...each,
    change: changeData(each.change, context.caller.name),
  }));
  return { data: { ...explanation, origins }, text: explanationText(explanation) };
}
