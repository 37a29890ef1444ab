import type { Change } from "../../model/change/change.ts";
import { openFindings } from "../../model/change/findings.ts";
import type { Role } from "../../model/config.ts";
import type { Message } from "../../model/talk.ts";
import type { Task } from "../../model/task.ts";
import { clip } from "../../model/text.ts";
import { findingText } from "../findings.ts";
import { closingText } from "../result.ts";
import { titleLine } from "../story.ts";
import { bold, indent, lines, paragraphs } from "../style.ts";
import { messageText } from "./talk.ts";
import { taskLine, taskText } from "./task.ts";

export interface Brief {
  name: string;
  /** Nothing for the person. */
  role: Role | undefined;
  worktree: string | undefined;
  others: string[];
  changes: Change[];
  tasks: Task[];
  ready: Task[];
  unread: Message[];
  decisions: string[];
}

const MAX_CHANGES = 10;

const duties: Record<Role, string> = {
  builder:
    'When your work is ready, hand it off with `gitcollab handoff -m "<what and why>" --wait`. You are read-only until the verdict.',
  reviewer: "You review others' handoffs, and make none of your own.",
  "final-reviewer": "You review last, without the discussion, and make no handoffs.",
};

export function briefText(
  { name, role, worktree, others, changes, tasks, ready, unread, decisions }: Brief,
  now: Date,
): string {
  const part = (title: string, items: string[]) => items.length > 0 && lines(bold(title), indent(lines(...items)));
  return paragraphs(
    lines(
      role
        ? `You are ${name}, a ${role}. Your worktree is ${worktree}.`
        : `You are ${name === "person" ? "the person" : name}.`,
      role && duties[role],
      others.length > 0 && `The ${role ? "others" : "agents"}: ${others.join(", ")}.`,
    ),
    part(
      "Your task",
      tasks.map((task) => taskText(task, now)),
    ),
    part(
      "Open changes",
      changes.slice(-MAX_CHANGES).map((change) => changeText(change, name)),
    ),
    part("Tasks that are ready to claim", ready.map(taskLine)),
    part("Unread messages", [
      ...unread.map((message) => messageText(message, now)),
      ...(unread.some(({ text }) => text.endsWith("…")) ? ["`gitcollab log --chat` has the long ones whole."] : []),
    ]),
    part("Decisions (advice: check that they still hold)", decisions),
  );
}

function changeText(change: Change, reader: string): string {
  const waived = change.findings.filter(({ state }) => state === "waived");
  const body = lines(
    change.task !== change.title && change.task && clip(change.task, 2000),
    ...[...openFindings(change), ...waived].map(findingText),
    ...change.directions.map((text) => `The person's direction: ${text}`),
    closingText(change, reader),
  );
  return lines(titleLine(change), indent(body));
}
