import type { Context } from "../../flows/context.ts";
import { trustConfig } from "../../flows/set-up/change-config.ts";
import { configText } from "../../views/set-up/config.ts";
import { indent, lines } from "../../views/style.ts";
import type { Outcome } from "../definition.ts";

export async function trust(context: Context): Promise<Outcome> {
  const { config, approved } = await trustConfig(context);
  const file = approved?.source?.path;
  const changed = JSON.stringify(approved?.source) !== JSON.stringify(context.approved?.source);
  const text = changed ? lines(`approved ${file}`, indent(configText(config))) : `${file} was already approved`;
  return { data: { ...config, file, changed }, text };
}
