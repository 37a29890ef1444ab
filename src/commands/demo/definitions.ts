import { type Command, defineCommand } from "../definition.ts";

export const demoCommands: Command[] = [
  defineCommand({
    name: "demo",
    group: "set up",
    summary: "Watch two scripted agents catch and fix a bug in a throwaway repository",
    who: "anyone",
    terminalOnly: true,
    needs: "nothing",
    input: { keep: { type: "flag", help: "Leave the repository behind, with work that waits for you, to explore" } },
    load: async () => (await import("./demo.ts")).demo,
  }),
];
