import type { Context } from "../../flows/context.ts";
import { changeConfig } from "../../flows/set-up/change-config.ts";
import type { Survey } from "../../flows/survey.ts";
import { transact } from "../../flows/transact.ts";
import { findAgent } from "../../model/config.ts";
import type { EventOf } from "../../model/events/event.ts";
import { CollabError } from "../../system/errors.ts";
import { proposalText } from "../../views/share/proposal.ts";
import { lines } from "../../views/style.ts";
import type { Outcome } from "../definition.ts";
import type { AcceptInput } from "./accept-change.ts";
import { confirmAcceptance } from "./confirm.ts";
import { requireOwnClone } from "./subject.ts";

export async function acceptProposal(
  context: Context,
  found: Survey,
  proposal: EventOf<"proposed">,
  { yes }: AcceptInput,
): Promise<Outcome> {
  const { id, name, cli, command, role, model } = proposal;
  requireOwnClone(found, proposal);
  if (findAgent(context.config, name))
    throw new CollabError(`there is an agent named ${name} already`, {
      hint: `close the proposal with \`gitcollab reject ${id}\``,
    });
  if (!yes)
    await confirmAcceptance(
      context,
      id,
      proposalText(proposal),
      "Add this agent? Its command will run on this machine.",
    );
  await changeConfig(context, [
    { key: ["agents", name], value: JSON.parse(JSON.stringify({ cli, command, role, model })) },
  ]);
  await transact(context, (tx) => tx.add({ type: "proposal-closed", proposal: id, name, outcome: "accepted" }));
  return {
    data: { id, state: "accepted", name },
    text: lines(yes && proposalText(proposal), `Added the agent ${name}.`),
  };
}
