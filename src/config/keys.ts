import { settingsSchema } from "./schema.ts";

/** `checks.test.unit` names the check `test.unit`; every other dot goes one level down. */
export function parseKey(dotted: string): string[] {
  const [first = "", ...rest] = dotted.split(".");
  return first === "checks" && rest.length > 0 ? [first, rest.join(".")] : [first, ...rest];
}

/** What was typed stays text where the key takes text, so `checks.test true` is a command. Otherwise it is JSON. */
export function parseValue(key: string[], typed: string): unknown {
  const alone = key.reduceRight<unknown>((inner, name) => ({ [name]: inner }), typed);
  const issues = settingsSchema.safeParse(alone).error?.issues ?? [];
  if (!issues.some(({ path }) => path.length === key.length)) return typed;
  try {
    return JSON.parse(typed);
  } catch {
    return typed;
  }
}
