import type { Context } from "../../flows/context.ts";
import { look } from "../../flows/dispatch.ts";
import { isDriven } from "../../flows/handoff/whereabouts.ts";
import type { Survey } from "../../flows/survey.ts";
import { findWarnings } from "../../flows/warnings.ts";
import { nextSlice } from "../../model/slices.ts";
import { sharedText } from "../../views/share/overview.ts";
import { planData } from "../../views/share/plan.ts";
import { taskData } from "../../views/share/task.ts";
import { changeData } from "../../views/standing.ts";
import { statusText } from "../../views/status.ts";
import type { Outcome } from "../definition.ts";

export async function status(context: Context, { watch }: { watch?: boolean } = {}): Promise<Outcome> {
  if (watch) return (await import("./status-watch.ts")).watchStatus(context, statusOf);
  return statusOf(context, await look(context));
}

async function statusOf(context: Context, found: Survey): Promise<Outcome> {
  const { caller, repo } = context;
  const { state } = found;
  const { changes, tasks, plans, proposals, talk, decisions } = state;
  const driven = changes.filter((change) => isDriven(repo, change)).map(({ id }) => id);
  const warnings = await findWarnings(context, found);
  const shared = sharedText(state, (plan) => nextSlice(state, plan), context.now());
  return {
    data: {
      caller: caller.name,
      changes: changes.map((change) => changeData(change, caller.name)),
      tasks: tasks.map(taskData),
      plans: plans.map(planData),
      proposals,
      messages: talk.messages.slice(-5),
      decisions: decisions.slice(-5),
      warnings,
    },
    text: statusText({ changes, driven, shared, warnings, start: firstStep(context) }, caller.name, context.now()),
  };
}

function firstStep({ approved, caller, config }: Context): string {
  if (!approved) return "gitcollab init";
  if (caller.kind === "agent") return 'when your work is ready: gitcollab handoff -m "<what and why>" --wait';
  const builders = config.agents.filter(({ role }) => role === "builder");
  if (builders.length === 0) return "gitcollab agent add <name> --cli <cli>";
  const live = builders.find(({ program }) => program.kind === "cli");
  return `${live ? `gitcollab open ${live.name}, or unattended: ` : ""}gitcollab run "<task>"`;
}
