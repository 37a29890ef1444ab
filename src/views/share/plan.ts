import { draftText } from "../../agents/prompts/plan.ts";
import type { EventOf } from "../../model/events/event.ts";
import type { Plan } from "../../model/plan.ts";
import { firstLine, oneLine } from "../../model/text.ts";
import { bold, cyan, dim, green, indent, lines, paragraphs, red, yellow } from "../style.ts";

export function planState(plan: Plan): "debating" | "needs-person" | "halted" | "approved" | "landed" | "rejected" {
  if (plan.outcome || plan.isApproved) return plan.outcome ?? "approved";
  if (!plan.hold) return "debating";
  return ["stopped", "failed"].includes(plan.hold.reason) ? "halted" : "needs-person";
}

export function planLine(plan: Plan): string {
  const state = planState(plan);
  const colour = state === "debating" ? yellow : state === "approved" || state === "landed" ? green : red;
  const roles = dim(`${plan.architect} ⇄ ${plan.challenger}`);
  return `${bold(plan.id)}  ${oneLine(plan.title)}   ${roles}   ${colour(state === "needs-person" ? "needs the person" : state)}`;
}

/** Where an open plan stands, and what the person types next. `nextSlice` is the first that is not approved yet. */
export function planStanding(plan: Plan, nextSlice?: number): string {
  const { id, hold, turn, draft } = plan;
  const next = (text: string) => `${cyan("next:")} ${text}`;
  if (plan.isApproved) {
    if (!nextSlice)
      return lines(
        "every slice is approved",
        next(`gitcollab accept ${id}, or: gitcollab show ${id}, or: gitcollab reject ${id}`),
      );
    return lines(
      `at slice ${nextSlice} of ${draft?.slices.length}`,
      next(`if no run is building it: gitcollab resume ${id}`),
    );
  }
  if (!hold)
    return lines(
      turn ? `${turn.agent} has the turn` : "between turns",
      next(`to interject: gitcollab resume ${id} -m "<direction>"`),
    );
  const moves = [
    draft && `gitcollab accept ${id}`,
    `gitcollab resume ${id} ${hold.reason === "agreed" ? '-m "<direction>"' : '[-m "<direction>"]'}`,
    `gitcollab reject ${id}`,
  ];
  return lines(firstLine(hold.text), next(moves.filter(Boolean).join(", or: ")));
}

/** The plan as the person is asked to approve it. */
export function planText(plan: Plan): string {
  const { draft, challenge, interjections } = plan;
  const objections = challenge && !challenge.agrees ? challenge.objections : [];
  return paragraphs(
    planLine(plan),
    indent(draft ? draftText(draft) : plan.goal),
    interjections.length > 0 && lines(bold("Your directions"), indent(lines(...interjections))),
    objections.length > 0 &&
      lines(bold(`${plan.challenger}'s last objections`), indent(lines(...objections.map((text) => `- ${text}`)))),
    caveatOf(plan),
  );
}

function caveatOf({ draft, isApproved, heard, interjections, next, challenger }: Plan): string | false {
  if (!draft || isApproved) return false;
  if (heard < interjections.length) return yellow("This draft was written before your last direction.");
  return next === "challenger" && yellow(`${challenger} has not judged this draft.`);
}

export function turnText(event: EventOf<"drafted" | "challenged">): string {
  if (event.type === "drafted")
    return lines(bold(`${event.by}'s plan`), indent(paragraphs(event.text, draftText(event.draft))));
  const said = paragraphs(lines(...event.objections.map((text) => `- ${text}`)), event.text);
  return lines(bold(`${event.by} ${event.agrees ? "agrees" : "objects"}`), said !== "" && indent(said));
}

export function planData(plan: Plan): Record<string, unknown> {
  return { ...plan, state: planState(plan) };
}
