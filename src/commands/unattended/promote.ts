import { type Context, requireAgent } from "../../flows/context.ts";
import { changeConfig } from "../../flows/set-up/change-config.ts";
import { transact } from "../../flows/transact.ts";
import { CollabError } from "../../system/errors.ts";
import type { Outcome } from "../definition.ts";

export async function promote(context: Context, input: { name: string }): Promise<Outcome> {
  const { caller, config } = context;
  const { name, role } = requireAgent(context, input.name);
  if (role === "builder") return { data: { name, role, waitingFor: [] }, text: `${name} is a builder already.` };
  const builders = config.agents.filter((agent) => agent.role === "builder").map((agent) => agent.name);
  if (caller.kind === "agent" && (!builders.includes(caller.name) || caller.headless)) {
    throw new CollabError(
      `only a builder in a live session can agree to that${caller.name === name ? "; no agent raises its own role" : ""}`,
    );
  }
  const waitingFor = await transact(context, (tx) => {
    const hasAgreed = (builder: string) =>
      tx.state.endorsements.some(({ agent, by, clone }) => agent === name && by === builder && clone === tx.clone);
    if (caller.kind === "agent" && !hasAgreed(caller.name)) tx.add({ type: "endorsed", agent: name });
    return builders.filter((builder) => !hasAgreed(builder));
  });
  if (waitingFor.length > 0) {
    const text = `${name} stays a ${role} until ${waitingFor.join(" and ")} ${waitingFor.length > 1 ? "have" : "has"} run \`gitcollab agent promote ${name}\``;
    if (caller.kind === "person")
      throw new CollabError(text, { hint: `to decide alone: \`gitcollab config set agents.${name}.role builder\`` });
    return { data: { name, role, waitingFor }, text: `Your agreement is on record. ${text}.` };
  }
  await changeConfig(context, [{ key: ["agents", name, "role"], value: "builder" }]);
  await transact(context, (tx) => tx.add({ type: "promoted", agent: name }));
  return { data: { name, role: "builder", waitingFor }, text: `Every builder has agreed: ${name} is now a builder.` };
}
