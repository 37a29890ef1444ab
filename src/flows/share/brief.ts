import { agentWorktreePath } from "../../git/repo.ts";
import { findAgent } from "../../model/config.ts";
import { chooseAdvice } from "../../model/decisions.ts";
import { claimOf, isReady } from "../../model/task.ts";
import { markRead, readMark } from "../../store/activity.ts";
import { type Brief, briefText } from "../../views/share/brief.ts";
import { taskData } from "../../views/share/task.ts";
import { changeData } from "../../views/standing.ts";
import type { Context } from "../context.ts";
import { look } from "../dispatch.ts";

/** All that the caller needs to go on cold. The messages in it count as read from then on. */
export async function briefFor(context: Context): Promise<{ data: unknown; text: string }> {
  const { caller, config, repo } = context;
  const { name } = caller;
  const { state, clone } = await look(context);
  const role = findAgent(config, name)?.role;
  const changes = state.changes.filter(
    (change) => caller.kind === "person" || (change.clone === clone && change.writers.includes(name)),
  );
  const tasks = state.tasks.filter((task) => claimOf(task)?.by === name && claimOf(task)?.clone === clone);
  const { messages } = state.talk;
  const mark = readMark(repo, name);
  const unread = messages.slice(messages.findIndex(({ id }) => id === mark) + 1).filter(({ by }) => by !== name);
  const isCold = role === "final-reviewer";
  const paths = [
    ...tasks.flatMap((task) => task.paths),
    ...changes.flatMap(({ findings }) => findings.flatMap(({ file }) => file ?? [])),
  ];
  const brief: Brief = {
    name,
    role,
    worktree: role && agentWorktreePath(context, name),
    others: config.agents.filter((agent) => agent.name !== name).map((agent) => `${agent.name} (${agent.role})`),
    changes,
    tasks,
    ready:
      role === "builder" && tasks.length === 0
        ? state.tasks.filter((task) => isReady(state, task, name, clone)).slice(0, 10)
        : [],
    unread: isCold ? unread.filter(({ mentions }) => mentions.includes(name)) : unread,
    decisions: isCold ? [] : chooseAdvice(state.decisions, paths),
  };
  const last = messages.at(-1);
  // A headless turn reads for itself alone, not for the agent's session.
  const isHeadless = caller.kind === "agent" && caller.headless;
  if (last && last.id !== mark && !isHeadless) markRead(repo, name, last.id);
  const data = {
    ...brief,
    changes: changes.map((change) => changeData(change, name)),
    tasks: tasks.map(taskData),
    ready: brief.ready.map(taskData),
  };
  return { data, text: briefText(brief, context.now()) };
}
