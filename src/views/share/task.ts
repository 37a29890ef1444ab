import { short } from "../../model/ids.ts";
import type { State } from "../../model/state.ts";
import { claimOf, hindranceTo, type Task } from "../../model/task.ts";
import { oneLine } from "../../model/text.ts";
import { timeText } from "../format.ts";
import { bold, dim, green, indent, lines, red, yellow } from "../style.ts";

export function taskState(task: Task): string {
  if (task.standing.state !== "open") return task.standing.state;
  return task.blockers.length > 0 ? "blocked" : task.after.length > 0 ? "waiting" : "open";
}

export function taskLine(task: Task): string {
  const { standing, blockers, after } = task;
  const words: Record<string, string> = {
    open: "open",
    blocked: red("blocked"),
    waiting: dim(`waits for ${after.join(", ")}`),
    claimed: `${yellow(`claimed by ${claimOf(task)?.by}`)}${blockers.length > 0 ? `, ${red("blocked")}` : ""}`,
    "awaiting-acceptance": green(
      `awaits acceptance${standing.state === "awaiting-acceptance" && standing.work ? `, in ${standing.work}` : ""}`,
    ),
    done: green("done"),
    dropped: red("dropped"),
  };
  return `${bold(task.id)}  ${oneLine(task.title)}   ${words[taskState(task)]}`;
}

export function taskText(task: Task, now: Date): string {
  const { description, title, paths, example, ruledOut, notes, blockers } = task;
  const body = lines(
    description !== title && description,
    paths.length > 0 && `${dim("paths:")} ${paths.join(", ")}`,
    example && `${dim("example:")} ${short(example)}`,
    ...ruledOut.map((text) => `${dim("ruled out:")} ${text}`),
    ...notes.map(({ at, by, text }) => `${dim(`${timeText(at, now)} ${by}:`)} ${text.replace(/\n+/g, "\n  ")}`),
    ...blockers.map(({ by, text }) => `${red("blocked")} ${dim(`(${by}):`)} ${text}`),
  );
  return lines(taskLine(task), body !== "" && indent(body));
}

/** For the oldest tasks, why an agent cannot begin them. */
export function unreadyLines(state: State, agent: string, clone: string): string[] {
  return state.tasks
    .slice(0, 10)
    .map((task) => `${task.id}: ${hindranceTo(state, task, agent, clone) ?? "it was filed in another clone"}`);
}

export function taskData(task: Task): Record<string, unknown> {
  return { ...task, state: taskState(task), claimedBy: claimOf(task)?.by };
}
