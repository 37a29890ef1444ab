import { cliNames, roles } from "../../model/config.ts";
import { type Command, defineCommand } from "../definition.ts";

const group = "set up";
const newName = { type: "text", help: "The agent's name", positional: true, required: true } as const;
const agentName = { ...newName, isAgent: true } as const;
const key = { type: "text", help: "A key, such as checks.test", positional: true, required: true } as const;

const showConfig = {
  group,
  who: "anyone",
  needs: "init",
  input: {},
  load: async () => (await import("./config-show.ts")).showConfig,
} as const;

export const setUpCommands: Command[] = [
  defineCommand({
    name: "init",
    group,
    summary: "Set up the config, the agents' worktrees and the hooks, or mend them",
    who: "person",
    terminalOnly: true,
    needs: "repository",
    input: {
      yes: { type: "flag", short: "y", help: "Take what is detected, or the config that is there, without asking" },
      local: { type: "flag", help: "Change no tracked file, and keep the config out of git" },
    },
    load: async () => (await import("./init.ts")).init,
  }),
  defineCommand({
    name: "doctor",
    group,
    summary: "Prove that the hooks fire and the agents start, and name the fix for what does not",
    who: "anyone",
    terminalOnly: true,
    needs: "repository",
    input: {},
    load: async () => (await import("./doctor.ts")).doctor,
  }),
  defineCommand({ ...showConfig, name: "config", summary: "Show the approved config", terminalOnly: true }),
  defineCommand({ ...showConfig, name: "config show", summary: "Show the approved config" }),
  defineCommand({
    name: "config set",
    group,
    summary: "Change one key of the config, and approve the result",
    who: "person",
    needs: "init",
    input: { key, value: { type: "text", help: "Text, or JSON", positional: true, required: true } },
    load: async () => (await import("./config-set.ts")).setConfig,
  }),
  defineCommand({
    name: "config unset",
    group,
    summary: "Put one key of the config back to its default",
    who: "person",
    needs: "init",
    input: { key },
    load: async () => (await import("./config-unset.ts")).unsetConfig,
  }),
  defineCommand({
    name: "config trust",
    group,
    summary: "Approve the config file as it is now",
    who: "person",
    needs: "init",
    input: {},
    load: async () => (await import("./config-trust.ts")).trust,
  }),
  defineCommand({
    name: "agent add",
    group,
    summary: "Add an agent, with its worktree",
    who: "person",
    needs: "init",
    input: {
      name: newName,
      command: { type: "texts", help: "In place of --cli: any program and its arguments, after --", positional: true },
      cli: { type: "text", help: "The vendor's CLI", choices: cliNames },
      acp: { type: "flag", help: "The program is an Agent Client Protocol server" },
      role: { type: "text", help: "What it does; a builder by default", choices: roles },
      model: { type: "text", help: "The model that the CLI is asked to use" },
    },
    load: async () => (await import("./agent-add.ts")).addAgent,
  }),
  defineCommand({
    name: "agent list",
    group,
    summary: "List the agents",
    who: "anyone",
    needs: "init",
    input: {},
    load: async () => (await import("./agent-list.ts")).listAgents,
  }),
  defineCommand({
    name: "agent remove",
    group,
    summary: "Remove an agent and its worktree, keeping work that has not landed",
    who: "person",
    needs: "init",
    input: { name: agentName },
    load: async () => (await import("./agent-remove.ts")).remove,
  }),
  defineCommand({
    name: "path",
    group,
    summary: "Print the path of an agent's worktree",
    who: "anyone",
    needs: "init",
    input: { agent: agentName },
    load: async () => (await import("./path.ts")).printPath,
  }),
  defineCommand({
    name: "uninstall",
    group,
    summary: "Put hooks and config back as they were, keeping the records and all unlanded work",
    who: "person",
    terminalOnly: true,
    needs: "repository",
    input: {},
    load: async () => (await import("./uninstall.ts")).uninstallAll,
  }),
];
