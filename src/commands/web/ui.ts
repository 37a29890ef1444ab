import type { Context } from "../../flows/context.ts";
import { CollabError } from "../../system/errors.ts";
import type { Outcome } from "../definition.ts";

/** The page is a surface, so src/main.ts starts it, once this has not objected. */
export async function allowPage({ caller }: Context): Promise<Outcome> {
  if (caller.kind === "person" && caller.via) {
    throw new CollabError(`the page's address holds a secret, which ${caller.via} would see`, {
      hint: "run `gitcollab ui` in a terminal of your own",
    });
  }
  return { data: undefined, text: "" };
}
