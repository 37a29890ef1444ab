import { type Command, defineCommand } from "../definition.ts";
import { changeId, message } from "../fields.ts";

const common = { group: "unattended", who: "anyone", needs: "init" } as const;
const maxRounds = { type: "count", help: "The limit of rounds" } as const;
const budget = { type: "text", help: "A cap on tokens (500k, 2m) or on cost (5usd)" } as const;

export const unattendedCommands: Command[] = [
  defineCommand({
    ...common,
    name: "run",
    summary: "Build and review a task unattended, or review and mend the current branch",
    input: {
      task: {
        type: "text",
        help: "What to build; without it, the current branch's commits are the task",
        positional: true,
      },
      driver: { type: "text", help: "The agent that builds", isAgent: true },
      reviewer: { type: "names", help: "The agents that review", isAgent: true },
      maxRounds,
      files: { type: "texts", help: "Files or folders to work on, separated by commas" },
      budget,
      fromTask: { type: "text", help: "Claim this task from the board, and build it" },
      board: { type: "flag", help: "Work through the ready tasks, with every builder at once" },
    },
    load: async () => (await import("./run-tasks.ts")).runAny,
  }),
  defineCommand({
    ...common,
    name: "plan",
    summary: "Have two agents debate a plan and, once you approve it, build it slice by slice",
    input: {
      task: { type: "text", help: "What to plan", positional: true, required: true },
      architect: { type: "text", help: "The agent that writes the plan, and reviews the slices", isAgent: true },
      model: { type: "text", help: "The architect's model, for the debate" },
      challenger: { type: "text", help: "The agent that pushes back, and builds the slices", isAgent: true },
      swap: { type: "flag", help: "Builder and reviewer trade roles after each slice" },
    },
    load: async () => (await import("./plan.ts")).plan,
  }),
  defineCommand({
    ...common,
    name: "stop",
    summary: "End one run, review or debate, or all of them; nothing is lost",
    input: { id: { ...changeId, help: "The change or plan; all that are running by default" } },
    load: async () => (await import("./stop.ts")).stop,
  }),
  defineCommand({
    ...common,
    name: "resume",
    summary: "Go on with a change or a plan that was stopped, paused or sent back",
    input: {
      id: { ...changeId, help: "The change or plan; the obvious one by default" },
      message: message("A direction that binds both agents"),
      maxRounds,
      budget,
    },
    load: async () => (await import("./resume.ts")).resume,
  }),
  defineCommand({
    ...common,
    group: "set up",
    name: "agent promote",
    summary: "Agree that a reviewer may build; it does once every builder has agreed",
    input: { name: { type: "text", help: "The agent's name", isAgent: true, positional: true, required: true } },
    load: async () => (await import("./promote.ts")).promote,
  }),
];
