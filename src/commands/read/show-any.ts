import { draftText } from "../../agents/prompts/plan.ts";
import { taskStatement } from "../../agents/prompts/task.ts";
import type { Context } from "../../flows/context.ts";
import { namesOneOf, pickOne } from "../../flows/share/pick.ts";
import { isPrefixOf } from "../../model/ids.ts";
import { findPlan } from "../../model/plan.ts";
import { findTask } from "../../model/task.ts";
import { oneLine } from "../../model/text.ts";
import { loadState } from "../../store/snapshot.ts";
import { findStoryById } from "../../store/stories.ts";
import { transcriptReader } from "../../store/transcripts.ts";
import { CollabError } from "../../system/errors.ts";
import { activityText } from "../../views/activity.ts";
import { planData, planText, turnText } from "../../views/share/plan.ts";
import { proposalText } from "../../views/share/proposal.ts";
import { containedMarkdown } from "../../views/share/talk.ts";
import { taskData, taskText } from "../../views/share/task.ts";
import { entryText, titleLine } from "../../views/story.ts";
import { lines, paragraphs } from "../../views/style.ts";
import type { Outcome } from "../definition.ts";
import { show } from "./show.ts";

/** `show`, for a task, a plan or a proposal as well as a change. */
export async function showAny(context: Context, input: Parameters<typeof show>[1]): Promise<Outcome> {
  const { repo } = context;
  const { id = "" } = input;
  const state = await loadState(repo);
  if (namesOneOf(id, "a", state.proposals)) {
    const proposal = pickOne("proposal", state.proposals, id);
    return { data: proposal, text: proposalText(proposal) };
  }
  if (!namesOneOf(id, "t", state.tasks) && !namesOneOf(id, "p", state.plans)) return show(context, input);
  const open = [...state.tasks, ...state.plans].filter((each) => isPrefixOf(id, each.id));
  const wanted = open.length > 0 ? pickOne("thing", open, id).id : id;
  const story = await findStoryById(repo, (each) => !each.startsWith("c-") && isPrefixOf(wanted, each));
  const now = context.now();
  if (story?.kind === "task") {
    const task = findTask(state, story.task.id) ?? story.task;
    if (input.markdown) return asMarkdown(task, taskStatement(task));
    const text = paragraphs(
      taskText({ ...task, notes: [] }, now),
      lines(...story.entries.map((entry) => entryText(entry, now))),
    );
    return { data: { ...taskData(task), events: story.entries }, text };
  }
  if (story?.kind !== "plan")
    throw new CollabError(`no task or plan is named ${id}`, { hint: "`gitcollab log` lists them" });
  const plan = findPlan(state, story.plan.id) ?? story.plan;
  if (input.markdown) return asMarkdown(plan, plan.draft ? draftText(plan.draft) : plan.goal);
  const debate = story.entries.map((event) => {
    if (event.type === "plan-turn")
      return lines(...transcriptReader(repo, event.id)().map((line) => activityText(event.agent, line)));
    return event.type === "drafted" || event.type === "challenged" ? turnText(event) : entryText(event, now);
  });
  const slices = state.changes.filter(({ forPlan }) => forPlan?.id === plan.id);
  return {
    data: { ...planData(plan), events: story.entries },
    text: paragraphs(...debate, planText(plan), lines(...slices.map(titleLine))),
  };
}

function asMarkdown({ id, title }: { id: string; title: string }, body: string): Outcome {
  const text = paragraphs(`## ${containedMarkdown(oneLine(title))} (${id})`, containedMarkdown(body));
  return { data: { markdown: text }, text };
}
