import { parseKey } from "../../config/keys.ts";
import type { Context } from "../../flows/context.ts";
import { changeConfig } from "../../flows/set-up/change-config.ts";
import { usageError } from "../../system/errors.ts";
import type { Outcome } from "../definition.ts";

export async function unsetConfig(context: Context, input: { key: string }): Promise<Outcome> {
  const key = parseKey(input.key);
  if (key[0] === "agents" && key.length < 3) {
    throw usageError("an agent has a worktree to take care of", "use `gitcollab agent remove <name>`");
  }
  const { approved } = await changeConfig(context, [{ key }]);
  const changed = approved?.source?.text !== context.approved?.source?.text;
  return { data: { key: input.key, changed }, text: `${input.key} ${changed ? "is no longer" : "was not"} set` };
}
