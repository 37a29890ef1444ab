import { requireInstalled } from "../../agents/installed.ts";
import { type Context, requireAgent, requireBuilder } from "../../flows/context.ts";
import { requireTarget } from "../../flows/handoff/ahead.ts";
import { randomId } from "../../model/ids.ts";
import { titleOf } from "../../model/text.ts";
import { usageError } from "../../system/errors.ts";
import type { Outcome } from "../definition.ts";
import { carryOn } from "./plan-gate.ts";
import { requireMayDrive } from "./run.ts";

interface Input {
  task: string;
  architect?: string;
  challenger?: string;
  model?: string;
  swap?: boolean;
}

export async function plan(context: Context, { task: goal, model, swap = false, ...input }: Input): Promise<Outcome> {
  requireMayDrive(context);
  const { config, env, repo } = context;
  const [first, second] = [input.architect, input.challenger].map((name) => name && requireAgent(context, name));
  const others = config.agents.filter(
    (agent) => agent.role !== "final-reviewer" && agent !== first && agent !== second,
  );
  const builders = others.filter(({ role }) => role === "builder");
  // The first agent is the architect by default, unless it is the only one that can build.
  const challenger = second || builders.find((agent) => first || agent !== others[0]) || builders[0];
  const architect = first || others.find((agent) => agent !== challenger);
  if (!architect || !challenger || architect === challenger)
    throw usageError(
      "a debate takes two agents, and the challenger must be a builder",
      "`gitcollab agent list` shows them, and `gitcollab agent add` adds one",
    );
  if (architect.role === "final-reviewer")
    throw usageError(
      `${architect.name} is a final reviewer, and must see none of the discussion`,
      "name another architect",
    );
  for (const builder of swap ? [challenger, architect] : [challenger]) requireBuilder(context, builder.name);
  for (const agent of [architect, challenger]) requireInstalled(agent, env);
  const id = randomId("p");
  const opening = {
    plan: id,
    title: titleOf(goal),
    goal,
    architect: architect.name,
    challenger: challenger.name,
    model,
    swap,
  };
  const commit = await requireTarget(repo, config.base);
  context.progress(
    `${id}: from another terminal, \`gitcollab resume ${id} -m "<direction>"\` interjects and \`gitcollab stop\` halts.`,
  );
  return carryOn(context, id, (tx, holder) =>
    tx.add({ type: "planned", ...opening, target: config.base, commit, holder }),
  );
}
