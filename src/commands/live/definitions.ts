import { type Command, defineCommand } from "../definition.ts";

const common = { group: "connect", who: "anyone", terminalOnly: true } as const;

export const liveCommands: Command[] = [
  defineCommand({
    ...common,
    group: "set up",
    name: "open",
    summary: "Start an agent's own CLI in its worktree, wired to hand off and to be woken",
    needs: "init",
    input: {
      agent: { type: "text", help: "The agent's name", isAgent: true, positional: true, required: true },
      args: { type: "texts", help: "Arguments for its CLI, after --", positional: true },
    },
    load: async () => (await import("./open.ts")).open,
  }),
  defineCommand({
    ...common,
    name: "watch",
    summary: "Start the reviews of agents that were started by hand in a sandbox",
    needs: "init",
    input: {
      remote: { type: "flag", help: "Also sync, review other clones' handoffs, and let their events wake agents here" },
      every: { type: "duration", help: "With --remote: how often to sync; 30s by default" },
    },
    load: async () => (await import("./watch.ts")).watch,
  }),
  defineCommand({
    ...common,
    name: "mcp",
    summary: "Serve the agents' commands as MCP tools on stdio",
    needs: "nothing",
    input: {},
    // The server is a surface of its own, which main.ts starts. It needs no repository until a tool is called.
    load: async () => async () => ({ data: undefined, text: "" }),
  }),
];
