import { type Command, defineCommand } from "../definition.ts";
import { changeId } from "../fields.ts";

const common = { group: "read", who: "anyone", needs: "repository" } as const;

export const readCommands: Command[] = [
  defineCommand({
    ...common,
    name: "status",
    summary: "Show whose turn it is, since when, and what to type next",
    input: {},
    load: async () => (await import("./status.ts")).status,
  }),
  defineCommand({
    ...common,
    name: "log",
    summary: "Tell each change's rounds, findings and outcome",
    input: {
      count: { type: "count", short: "n", help: "How many of the newest stories; with --json, events" },
      agent: { type: "text", help: "Only what this agent had a part in" },
      change: { type: "text", help: "Only this change" },
      path: { type: "text", help: "Only changes that touch this file or folder" },
      since: { type: "text", help: "From this date, or this long ago (2027-01-31, 3d)" },
      until: { type: "text", help: "Up to this date, or this long ago" },
      grep: { type: "text", help: "Only what contains this text, in any letter case" },
    },
    load: async () => (await import("./log.ts")).log,
  }),
  defineCommand({
    ...common,
    name: "show",
    summary: "Show one change in full, with what each agent read and ran",
    input: {
      id: {
        ...changeId,
        help: "The change, by its id, one of its commits or one of its findings; the latest by default",
      },
      follow: { type: "flag", short: "f", help: "Stream what happens until it has a result" },
    },
    load: async () => (await import("./show.ts")).show,
  }),
];
