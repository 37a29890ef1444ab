import { type Command, defineCommand } from "../definition.ts";

export const webCommands: Command[] = [
  defineCommand({
    name: "ui",
    group: "read",
    summary: "Serve a live page: what needs you, the timeline, and each change's diff",
    who: "person",
    terminalOnly: true,
    needs: "init",
    input: { open: { type: "flag", help: "Open the page in your browser; --no-open only prints its address" } },
    load: async () => (await import("./ui.ts")).allowPage,
  }),
];
