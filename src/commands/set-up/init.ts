import { existsSync } from "node:fs";
import { basename } from "node:path";
import type { Context } from "../../flows/context.ts";
import { previewConfig } from "../../flows/set-up/approve.ts";
import { initialize } from "../../flows/set-up/init.ts";
import { isApproved, proposeConfig } from "../../flows/set-up/propose.ts";
import { CollabError } from "../../system/errors.ts";
import { configText } from "../../views/set-up/config.ts";
import { initText } from "../../views/set-up/init.ts";
import { bold, indent, lines } from "../../views/style.ts";
import type { Outcome } from "../definition.ts";

export async function init(context: Context, input: { yes?: boolean; local?: boolean }): Promise<Outcome> {
  const file = await proposeConfig(context);
  if (!isApproved(context, file)) {
    const heading = existsSync(file.path) ? `From ${basename(file.path)}` : "Detected";
    context.progress(lines(bold(heading), indent(configText(await previewConfig(context, file))), ""));
    if (!input.yes) await askToGoOn(context, basename(file.path));
  }
  const report = await initialize(context, file, input.local === true);
  return { data: report, text: initText(report) };
}

async function askToGoOn({ prompter }: Context, file: string): Promise<void> {
  if (!prompter) {
    throw new CollabError("nothing was changed, since there is no terminal to ask in", {
      hint: "take these settings with `gitcollab init --yes`",
    });
  }
  if (await prompter.confirm("Set up with these?", true)) return;
  throw new CollabError("nothing was changed", {
    hint: `write the settings that you want to ${file}, and run it again`,
  });
}
