import { cliNames, roles } from "../../model/config.ts";
import { type Command, defineCommand } from "../definition.ts";
import { message } from "../fields.ts";

const common = { group: "share", who: "anyone", needs: "init" } as const;
const taskId = {
  type: "text",
  help: "The task, by a prefix of its id; the obvious one by default",
  positional: true,
} as const;
const ruledOut = { type: "texts", help: "An approach that was ruled out, and why; may be repeated" } as const;
const helper = { type: "text", help: "The agent that does it, unattended, from your commit", isAgent: true } as const;

function words<const Help extends string>(help: Help) {
  return { type: "text", help, positional: true, required: true } as const;
}

const tasks = async () => import("./task.ts");

export const shareCommands: Command[] = [
  defineCommand({
    ...common,
    name: "say",
    summary: "Post a message to the chat; @name wakes that agent",
    input: { text: words("The message") },
    load: async () => (await import("./say.ts")).say,
  }),
  defineCommand({
    ...common,
    name: "task add",
    summary: "Put a task on the board",
    input: {
      description: words("What is to be done, for someone who knows nothing else"),
      paths: { type: "texts", help: "Files, folders or globs that its holder owns, separated by commas" },
      ruledOut,
      example: { type: "text", help: "A commit to follow" },
      after: { type: "names", help: "Tasks that must be done first" },
      to: helper,
    },
    load: async () => (await import("./task-add.ts")).addTask,
  }),
  defineCommand({
    ...common,
    name: "task give",
    summary: "Give a task to a helper, whose work comes back through review",
    input: { id: taskId, to: { ...helper, required: true } },
    load: async () => (await import("./task-add.ts")).giveTask,
  }),
  defineCommand({
    ...common,
    name: "task list",
    summary: "Show the board",
    needs: "repository",
    input: { all: { type: "flag", help: "Closed tasks too" } },
    load: async () => (await tasks()).listTasks,
  }),
  defineCommand({
    ...common,
    name: "task claim",
    summary: "Take a task, and own its paths",
    input: { id: { ...taskId, help: "The task; the oldest that is ready by default" } },
    load: async () => (await tasks()).claimTask,
  }),
  defineCommand({
    ...common,
    name: "task note",
    summary: "Record progress on a task",
    input: { id: taskId, text: { type: "text", help: "The note", positional: true }, message: message("The note") },
    load: async () => (await tasks()).noteTask,
  }),
  defineCommand({
    ...common,
    name: "task block",
    summary: "Record what stops a task, or that nothing does any more",
    input: {
      id: taskId,
      text: { type: "text", help: "What stops it", positional: true },
      message: message("What stops it"),
      clear: { type: "flag", help: "Remove its blockers" },
    },
    load: async () => (await tasks()).blockTask,
  }),
  defineCommand({
    ...common,
    name: "task done",
    summary: "Finish your task; it then awaits the person's acceptance",
    input: { id: taskId, message: message("A closing note") },
    load: async () => (await tasks()).finishTask,
  }),
  defineCommand({
    ...common,
    name: "task release",
    summary: "Give a task back to the board",
    input: { id: taskId, message: message("Why") },
    load: async () => (await tasks()).releaseTask,
  }),
  defineCommand({
    ...common,
    name: "decide",
    summary: "Record a decision, which later prompts carry as advice",
    input: {
      text: words("The decision"),
      reason: { type: "text", help: "Why" },
      ruledOut,
      paths: { type: "texts", help: "Files, folders or globs that it is about, separated by commas" },
      supersedes: { type: "text", help: "The decision that it replaces" },
    },
    load: async () => (await import("./decide.ts")).decide,
  }),
  defineCommand({
    ...common,
    name: "brief",
    summary: "Print all that you need to go on cold: role, task, findings, messages, decisions",
    input: {},
    load: async () => (await import("../../flows/share/brief.ts")).briefFor,
  }),
  defineCommand({
    ...common,
    group: "set up",
    name: "agent propose",
    summary: "Propose a new helper; nothing is added or run until the person accepts it",
    input: {
      name: words("The agent's name"),
      command: { type: "texts", help: "In place of --cli: any program and its arguments, after --", positional: true },
      cli: { type: "text", help: "The vendor's CLI", choices: cliNames },
      role: { type: "text", help: "What it does; a builder by default", choices: roles },
      model: { type: "text", help: "The model that the CLI is asked to use" },
      message: message("What it is for"),
    },
    load: async () => (await import("./propose.ts")).propose,
  }),
];
