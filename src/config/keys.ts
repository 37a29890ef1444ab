import { usageError } from "../system/errors.ts";
import { settingsSchema } from "./schema.ts";
import { configError } from "./validate.ts";

/** `checks.test.unit` names the check `test.unit`; every other dot goes one level down. Refuses an unknown key. */
export function parseKey(dotted: string): string[] {
  const [first = "", ...rest] = dotted.split(".");
  const key = first === "checks" && rest.length > 0 ? [first, rest.join(".")] : [first, ...rest];
  if (key.includes("__proto__")) throw usageError(`${dotted} is not a known key`);
  const unknown = issuesWith(key, null).filter(({ code }) => code === "unrecognized_keys");
  if (unknown.length > 0) throw configError(unknown, "config");
  return key;
}

/** What was typed stays text where the key takes text, so `checks.test true` is a command. Otherwise it is JSON. */
export function parseValue(key: string[], typed: string): unknown {
  // Inside `sandbox`, which is a union, the issue is reported one level up. No key there takes text.
  const isRefused = key[0] === "sandbox" || issuesWith(key, typed).some(({ path }) => path.length === key.length);
  if (!isRefused) return typed;
  try {
    return JSON.parse(typed);
  } catch {
    return typed;
  }
}

/** What is wrong with a config that has nothing but this value at this key. */
function issuesWith(key: string[], value: unknown) {
  const alone = key.reduceRight((inner, name) => ({ [name]: inner }), value);
  return settingsSchema.safeParse(alone).error?.issues ?? [];
}
