export const cliNames = ["claude", "codex", "gemini", "opencode", "kimi"] as const;
export type CliName = (typeof cliNames)[number];

export const roles = ["builder", "reviewer", "final-reviewer"] as const;
export type Role = (typeof roles)[number];

/** Authors of events who are not agents. No agent may take these names. */
export const PERSON = "person";
export const SYSTEM = "gitcollab";

/** How an agent is started: a vendor's CLI, any program, or any Agent Client Protocol server. */
export type Program =
  { kind: "cli"; cli: CliName } | { kind: "command"; argv: string[] } | { kind: "acp"; argv: string[] };

export interface Agent {
  name: string;
  role: Role;
  program: Program;
  model?: string;
  args: string[];
  /** Words put before the command, such as `["wsl", "--"]`. */
  launcher: string[];
  /** The vendor's sandbox for turns that write. `network` keeps it, and opens the network. */
  sandbox: "workspace" | "network" | "off";
  withholdEnv: string[];
}

/** The approved config, with every default filled in. */
export interface Config {
  base: string;
  /** In the order of the file, which decides who reviews. */
  agents: Agent[];
  setup?: string;
  checks: Record<string, string>;
  maxRounds: number;
  turnTimeoutMs: number;
  notify?: string;
  /** The folder of worktrees, relative to the person's checkout. */
  worktrees?: string;
  limits: { reviewers: number; exchanges: number; turns: number };
  /** Confines checks, `setup` and commit hooks. `env`, `read` and `write` widen what they get. */
  sandbox: { enabled: boolean; env: string[]; read: string[]; write: string[] };
}

export const defaultConfig: Config = {
  base: "main",
  agents: [],
  checks: {},
  maxRounds: 5,
  turnTimeoutMs: 30 * 60_000,
  limits: { reviewers: 2, exchanges: 6, turns: 50 },
  sandbox: { enabled: true, env: [], read: [], write: [] },
};

export function findAgent(config: Config, name: string): Agent | undefined {
  const wanted = name.toLowerCase();
  return config.agents.find((agent) => agent.name.toLowerCase() === wanted);
}

export function agentBranch(name: string): string {
  return `collab/${name}`;
}
