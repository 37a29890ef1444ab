import type { Context } from "../../flows/context.ts";
import { sendNotice } from "../../flows/notify.ts";
import { transact } from "../../flows/transact.ts";
import { type CliName, findAgent, type Role } from "../../model/config.ts";
import { randomId } from "../../model/ids.ts";
import { CollabError, usageError } from "../../system/errors.ts";
import { proposalText } from "../../views/share/proposal.ts";
import { lines } from "../../views/style.ts";
import type { Outcome } from "../definition.ts";

interface Input {
  name: string;
  command?: string[];
  cli?: CliName;
  role?: Role;
  model?: string;
  message?: string;
}

export async function propose(
  context: Context,
  { name, command, cli, role = "builder", model, message = "no reason was given" }: Input,
): Promise<Outcome> {
  if (Boolean(cli) === Boolean(command))
    throw usageError("a helper is started in one way", "give --cli <cli>, or a command after --");
  if (findAgent(context.config, name))
    throw new CollabError(`there is an agent named ${name} already`, { hint: "choose another name" });
  (await import("../../config/validate.ts")).parseSettings(
    { agents: { [name]: { cli, command, role, model } } },
    "the proposal",
  );
  const event = await transact(context, (tx) =>
    tx.add({ type: "proposed", id: randomId("a"), name, cli, command, role, model, text: message }),
  );
  sendNotice(context, `${event.by} proposes the agent ${name}: gitcollab accept ${event.id}`);
  return {
    data: event,
    text: lines(proposalText(event), `Nothing is added or run until the person runs \`gitcollab accept ${event.id}\`.`),
  };
}
