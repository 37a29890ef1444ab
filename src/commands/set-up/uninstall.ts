import type { Context } from "../../flows/context.ts";
import { uninstall } from "../../flows/set-up/uninstall.ts";
import { uninstallText } from "../../views/set-up/uninstall.ts";
import type { Outcome } from "../definition.ts";

export async function uninstallAll(context: Context): Promise<Outcome> {
  const report = await uninstall(context);
  return { data: report, text: uninstallText(report) };
}
