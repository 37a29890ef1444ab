import { type Adapter, isUnconfined, option } from "../adapter.ts";
import { pathFor } from "../launcher.ts";
import { withProjectGuidance } from "../project-guidance.ts";
import type { Turn } from "../turn.ts";
import { claudeReader } from "./claude-events.ts";
import { accountSettings, claudeSandboxGap } from "./claude-setup.ts";

const switches = {
  CLAUDE_CODE_DISABLE_ATTACHMENTS: "1",
  CLAUDE_CODE_DISABLE_FILE_MENTIONS: "1",
  CLAUDE_CODE_DISABLE_AUTO_MEMORY: "1",
  CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: "1",
  // Its own default keeps trying for three minutes after a login has expired.
  CLAUDE_CODE_MAX_RETRIES: "3",
};

export const claude: Adapter = (turn, report) => {
  const { agent, access, schema } = turn;
  const unconfined = isUnconfined(turn);
  const gap = unconfined ? undefined : claudeSandboxGap(agent, turn.env);
  if (gap) turn.onActivity({ kind: "note", text: `${agent.name} cannot run tests: ${gap.text}; ${gap.fix}` });
  const { env, ...account } = accountSettings(agent, turn.env);
  const settings = { ...account, ...(unconfined || gap ? {} : { sandbox: sandbox(turn) }) };
  const editing = access === "write" ? ["Edit", "Write", "NotebookEdit"] : [];
  return {
    argv: [
      ...["claude", "-p", "--output-format", "stream-json", "--verbose", "--no-session-persistence"],
      ...["--restricted", "--strict-mcp-config", "--settings", JSON.stringify(settings)],
      ...["--tools", ["Read", "Grep", "Glob", "Bash", ...editing].join(",")],
      ...option("--allowedTools", gap ? undefined : "Bash"),
      ...["--permission-mode", access === "write" ? "acceptEdits" : "dontAsk", "--permission-prompts", "none"],
      ...option("--model", agent.model),
      ...option("--json-schema", schema && JSON.stringify({ ...schema, $schema: undefined })),
      ...agent.args,
    ],
    env: { ...env, ...switches },
    input: withProjectGuidance(turn),
    onEvent: claudeReader(turn, report),
  };
};

function sandbox({ agent, access, cwd, commonDir }: Turn) {
  const readOnly = access === "read" ? [cwd, commonDir] : [commonDir];
  return {
    enabled: true,
    failIfUnavailable: true,
    allowUnsandboxedCommands: false,
    filesystem: { denyWrite: readOnly.map((path) => pathFor(agent, path)) },
    network: { allowLocalBinding: true, allowedDomains: agent.sandbox === "workspace" ? [] : ["*"] },
  };
}
