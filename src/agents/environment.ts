import { devNull } from "node:os";
import { delimiter, isAbsolute } from "node:path";
import type { Agent } from "../model/config.ts";
import { type Env, omitEnv, withoutGitLocals } from "../system/env.ts";

// A reviewer is started by a hook inside the author's session, and must not pass for a part of it.
const sessionMarkers = [
  /^(CLAUDECODE|CLAUDE_(PID|PROJECT_DIR|ENV_FILE|EFFORT|PLUGIN_(ROOT|DATA))|SANDBOX_RUNTIME|AI_AGENT)$/,
  /^CLAUDE_CODE_(SESSION_\w+|CHILD_\w+|STARTER_\w+|MESSAGING_\w+|ENTRYPOINT|EXECPATH|SSE_PORT|SANDBOXED)$/,
  /^CODEX_(THREAD_ID|SESSION_ID|CI|SANDBOX\w*|PERMISSION_PROFILE)$/,
  /^GEMINI_CLI(_TRUST_WORKSPACE|_IDE_\w+|_NO_RELAUNCH)?$/,
  /^(OPENCODE(_PID|_CLIENT)?|AGENT)$/,
  /^KIMI_(CODE_)?(SESSION_ID|TRUST_WORKSPACE)$/,
  /^GIT_AUTHOR_/,
];

export function agentEnvironment(agent: Agent, inherited: Env, added: Env = {}): Env {
  const own = omitEnv(withoutGitLocals(inherited), (name) => sessionMarkers.some((marker) => marker.test(name)));
  const withheld = agent.withholdEnv.map((name) => name.toUpperCase());
  // A relative entry would let the checkout supply the agent's program.
  const path = own.PATH && { PATH: own.PATH.split(delimiter).filter(isAbsolute).join(delimiter) || devNull };
  return omitEnv({ ...own, ...path, ...added }, (name) => withheld.includes(name.toUpperCase()));
}
