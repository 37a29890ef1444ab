import type { Plan } from "../../model/plan.ts";
import type { State } from "../../model/state.ts";
import { clip, oneLine } from "../../model/text.ts";
import { bold, cyan, dim, indent, lines } from "../style.ts";
import { planLine, planStanding } from "./plan.ts";
import { proposalText } from "./proposal.ts";
import { messageText } from "./talk.ts";
import { taskLine } from "./task.ts";

const TASKS_SHOWN = 15;
const LINES_SHOWN = 3;

/** The paragraphs of `status` about plans, proposals, the board, the chat and decisions. */
export function sharedText(state: State, nextSlice: (plan: Plan) => number | undefined, now: Date): string[] {
  const { plans, proposals, tasks, talk, decisions } = state;
  const next = (id: string) => indent(`${cyan("next:")} gitcollab accept ${id}, or: gitcollab reject ${id}`);
  const part = (title: string, rows: string[]) => (rows.length > 0 ? [lines(bold(title), indent(lines(...rows)))] : []);
  const order = ["awaiting-acceptance", "claimed", "open"];
  const shown = tasks
    .toSorted((a, b) => order.indexOf(a.standing.state) - order.indexOf(b.standing.state))
    .slice(0, TASKS_SHOWN);
  const board = shown.map((task) =>
    lines(
      taskLine(task),
      task.blockers[0] && indent(brief(task.blockers[0].text)),
      task.standing.state === "awaiting-acceptance" && next(task.id),
    ),
  );
  const messages = talk.messages
    .slice(-LINES_SHOWN)
    .map((message) => messageText({ ...message, text: brief(message.text) }, now));
  return [
    ...plans.map((plan) => lines(planLine(plan), indent(planStanding(plan, nextSlice(plan))))),
    ...proposals.map((proposal) => lines(proposalText(proposal), next(proposal.id))),
    ...part("Board", [
      ...board,
      ...(tasks.length > TASKS_SHOWN ? [`and ${tasks.length - TASKS_SHOWN} more: gitcollab task list`] : []),
    ]),
    ...part("Chat", [...messages, ...talk.wakes.map(({ agent }) => dim(`${agent} is answering`))]),
    ...part(
      "Latest decisions",
      decisions.slice(-LINES_SHOWN).map(({ id, text }) => `${dim(id)}  ${brief(text)}`),
    ),
  ];
}

function brief(text: string): string {
  return clip(oneLine(text), 160);
}
