import { type Agent, type CliName, type Config, findAgent, PERSON } from "./config.ts";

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
  const name = named || owner || findVendorsAgent(config, (cli) => Boolean(env[vendorMarkers[cli] ?? ""]))?.name;
  return name ? { kind: "agent", name, headless: Boolean(env.GITCOLLAB_TURN) } : { kind: "person", name: PERSON };
}

/** The agent that a vendor's CLI is taken for where nothing names one: a builder, if there is one. */
export function findVendorsAgent(config: Config, isVendor: (cli: CliName) => boolean): Agent | undefined {
  const ofVendor = config.agents.filter(({ program }) => program.kind === "cli" && isVendor(program.cli));
  return ofVendor.find(({ role }) => role === "builder") ?? ofVendor[0];
}
