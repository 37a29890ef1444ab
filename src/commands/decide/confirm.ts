import type { Context } from "../../flows/context.ts";
import { CollabError, usageError } from "../../system/errors.ts";

/** Shows what is to be accepted, and asks. With no terminal, only `--yes` accepts. */
export async function confirmAcceptance(
  { prompter, progress }: Context,
  id: string,
  shown: string,
  question: string,
): Promise<void> {
  progress(`${shown}\n`);
  if (!prompter)
    throw usageError(
      "nothing was accepted, since there is no terminal to confirm in",
      `run \`gitcollab accept ${id} --yes\``,
    );
  if (!(await prompter.confirm(question, false))) throw new CollabError("nothing was accepted");
}
