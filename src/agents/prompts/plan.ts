import type { PlanDraft } from "../../model/events/plan.ts";
import type { Plan } from "../../model/plan.ts";
import { adviceSection, bullets, compose, fenced, section } from "./parts.ts";

const PLACE =
  "The current folder is a read-only checkout of the project. Read the code before you claim anything about it, and cite file and line.";

export function architectPrompt(plan: Plan, advice: string[]): string {
  const { draft, challenge } = plan;
  return compose(
    `You are ${plan.architect}, the architect. ${draft ? "Revise your plan" : "Write a plan"} for the task below; ${plan.challenger} will challenge it, and a person decides. ${PLACE}`,
    section("Task", fenced(plan.goal)),
    directions(plan),
    adviceSection(advice),
    draft && section("Your plan so far", fenced(draftText(draft))),
    challenge &&
      !challenge.agrees &&
      section(
        `${plan.challenger}'s objections`,
        "Check each against the code. Change the plan where it is right, and say why where it is not.",
        bullets(challenge.objections),
        challenge.text,
      ),
    `## Your answer

One JSON object and nothing else, with the whole plan:
- "approach": how the task is to be done, and why that way.
- "files": the paths that will change.
- "tradeoffs": what was weighed, and what was ruled out.
- "risks": what could go wrong.
- "slices": the work in order, each with a "title" and a "description". Each is built and reviewed alone, and leaves the tests passing. Use as few as the task needs.
- "message": your answer to the objections and directions, if there are any.`,
  );
}

export function challengerPrompt(plan: Plan, advice: string[]): string {
  const { draft, challenge, answer } = plan;
  return compose(
    `You are ${plan.challenger}. Challenge ${plan.architect}'s plan for the task below: look for what it gets wrong about the code, what it misses, and what a simpler way would be. Agree only once you have checked it. ${PLACE}`,
    section("Task", fenced(plan.goal)),
    directions(plan),
    adviceSection(advice),
    draft && section("The plan", fenced(draftText(draft))),
    section("Your last objections", bullets(challenge?.objections ?? [])),
    section(`${plan.architect}'s answer`, answer && fenced(answer)),
    `## Your answer

One JSON object and nothing else:
- "objections": each thing that must change before the plan is built, in a sentence or two. Matters of taste are none.
- "message": anything else that the architect or the person should know.
- "agrees": true only if there are no objections.`,
  );
}

/** The task of one slice's driver, which its reviewer gets as the intent. */
export function sliceStatement(plan: Plan, draft: PlanDraft, number: number): string {
  const { title, description } = draft.slices[number - 1] ?? {};
  return compose(
    title,
    description,
    `This is slice ${number} of ${draft.slices.length} of the approved plan below. The change must do this slice as the plan has it, and none of the later ones.`,
    `The task: ${plan.goal}`,
    draftText(draft),
    plan.interjections.length > 0 && `The person's directions:\n${bullets(plan.interjections)}`,
    plan.rejections?.[number] && `The person rejected an earlier try at this slice: ${plan.rejections[number]}`,
  ).trimEnd();
}

export function draftText({ approach, files, tradeoffs, risks, slices }: PlanDraft): string {
  const list = (title: string, items: string[]) => items.length > 0 && `${title}:\n${bullets(items)}`;
  const numbered = slices.map(
    ({ title, description }, index) => `${index + 1}. ${[title, description].filter(Boolean).join(": ")}`,
  );
  return compose(
    approach,
    list("Files", files),
    list("Trade-offs", tradeoffs),
    list("Risks", risks),
    `Slices:\n${numbered.join("\n")}`,
  ).trimEnd();
}

function directions({ interjections }: Plan): string | undefined {
  return section("The person's directions, which bind you both", bullets(interjections));
}
