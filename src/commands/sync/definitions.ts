import { type Command, defineCommand } from "../definition.ts";

const common = { who: "anyone", needs: "repository" } as const;

export const syncCommands: Command[] = [
  defineCommand({
    ...common,
    name: "why",
    group: "read",
    summary: "Tell how a line came to be: its task, plan, findings and rulings",
    input: { place: { type: "text", help: "The line, as <file>:<line>", positional: true, required: true } },
    load: async () => (await import("./why.ts")).why,
  }),
  defineCommand({
    ...common,
    name: "verify",
    group: "read",
    summary: "Exit with 0 only if an approval covers all that a range changes",
    input: {
      range: {
        type: "text",
        help: "Such as main..HEAD; a single branch or commit is taken from the base",
        positional: true,
        required: true,
      },
    },
    load: async () => (await import("./verify.ts")).verify,
  }),
  defineCommand({
    ...common,
    name: "sync",
    group: "connect",
    summary: "Exchange the journal, the notes and open changes with a remote",
    input: {
      remote: { type: "text", help: "The git remote; by default that of the last sync, or origin", positional: true },
      yes: { type: "flag", short: "y", help: "Publish for the first time without asking" },
      pull: { type: "flag", help: "Only receive; nothing leaves this machine" },
      rejoin: { type: "flag", help: "Take a remote journal that was refused, and add every event that it lacks" },
    },
    load: async () => (await import("./sync.ts")).sync,
  }),
];
