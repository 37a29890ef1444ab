import { parseKey, parseValue } from "../../config/keys.ts";
import type { Context } from "../../flows/context.ts";
import { changeConfig } from "../../flows/set-up/change-config.ts";
import type { Outcome } from "../definition.ts";

export async function setConfig(context: Context, input: { key: string; value: string }): Promise<Outcome> {
  const key = parseKey(input.key);
  const value = parseValue(key, input.value);
  const { approved } = await changeConfig(context, [{ key, value }]);
  const changed = approved?.source?.text !== context.approved?.source?.text;
  return {
    data: { key: input.key, value, changed },
    text: `${input.key} is ${changed ? "now" : "already"} ${JSON.stringify(value)}`,
  };
}
