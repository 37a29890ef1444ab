import { type Command, defineCommand } from "../definition.ts";
import { changeId } from "../fields.ts";

const common = { group: "read", who: "anyone", needs: "repository" } as const;

export const readCommands: Command[] = [
  defineCommand({
    ...common,
    name: "status",
    summary: "Show whose turn it is, since when, and what to type next",
    input: { watch: { type: "flag", short: "w", help: "Keep it on the screen, and up to date" } },
    load: async () => (await import("./status.ts")).status,
  }),
  defineCommand({
    ...common,
    name: "log",
    summary: "Tell the history: changes with their rounds and findings, tasks, plans, chat and decisions",
    input: {
      count: { type: "count", short: "n", help: "How many of the newest stories; with --json, events" },
      agent: { type: "text", help: "Only what this agent had a part in", isAgent: true },
      change: { type: "text", help: "Only this change" },
      path: { type: "text", help: "Only changes that touch this file or folder" },
      since: { type: "text", help: "From this date, or this long ago (2027-01-31, 3d)" },
      until: { type: "text", help: "Up to this date, or this long ago" },
      grep: { type: "text", help: "Only what contains this text, in any letter case" },
      chat: { type: "flag", help: "Only the chat" },
      decisions: { type: "flag", help: "Only decisions, with the stories that hold a ruling or an approved plan" },
      follow: { type: "flag", short: "f", help: "Keep printing events as they happen" },
      markdown: { type: "flag", help: "Print Markdown" },
      tally: { type: "flag", help: "Count messages, rounds, findings and cost by agent" },
    },
    load: async () => (await import("./log.ts")).log,
  }),
  defineCommand({
    ...common,
    name: "show",
    summary: "Show one change, task or plan in full, with what each agent read and ran",
    input: {
      id: {
        ...changeId,
        help: "Its id, or a commit or finding of the change; the latest change by default",
      },
      follow: { type: "flag", short: "f", help: "Stream what happens until it has a result" },
      markdown: { type: "flag", help: "Print the change as Markdown, for a pull request" },
    },
    load: async () => (await import("./show-any.ts")).showAny,
  }),
];
