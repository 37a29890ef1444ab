import { hasMovedOn } from "../../config/approved.ts";
import type { Context } from "../../flows/context.ts";
import { configText, limitsText } from "../../views/set-up/config.ts";
import { dim, paragraphs, yellow } from "../../views/style.ts";
import type { Outcome } from "../definition.ts";

export async function showConfig({ repo, config, approved }: Context): Promise<Outcome> {
  const file = approved?.source?.path;
  const hasChanged = approved !== undefined && hasMovedOn(repo, approved);
  const origin = hasChanged
    ? `${yellow("note:")} ${file} has changed since this was approved; \`gitcollab config trust\` approves it`
    : file && dim(`approved from ${file}`);
  return { data: { ...config, file, hasChanged }, text: paragraphs(configText(config), limitsText(config), origin) };
}
