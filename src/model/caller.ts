import { type CliName, type Config, findAgent, PERSON } from "./config.ts";

export type Caller =
  { kind: "person"; name: typeof PERSON; via?: string } | { kind: "agent"; name: string; headless: boolean };

type Variables = Readonly<Record<string, string | undefined>>;

/** What each vendor's CLI sets for the commands that it runs. */
const vendorMarkers: Partial<Record<CliName, string>> = {
  claude: "CLAUDECODE",
  codex: "CODEX_THREAD_ID",
  gemini: "GEMINI_CLI",
  opencode: "OPENCODE",
};

/** `owner` is the agent whose worktree or review checkout the caller is in. */
export function identifyCaller(config: Config, env: Variables, owner: string | undefined): Caller {
  const named = env.GITCOLLAB_AGENT && (findAgent(config, env.GITCOLLAB_AGENT)?.name ?? env.GITCOLLAB_AGENT);
  const name = named || owner || markedAgent(config, env);
  return name ? { kind: "agent", name, headless: Boolean(env.GITCOLLAB_TURN) } : { kind: "person", name: PERSON };
}

function markedAgent(config: Config, env: Variables): string | undefined {
  const marked = config.agents.filter(({ program }) => program.kind === "cli" && env[vendorMarkers[program.cli] ?? ""]);
  return (marked.find((agent) => agent.role === "builder") ?? marked[0])?.name;
}
