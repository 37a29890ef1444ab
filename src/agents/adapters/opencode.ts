import { acpInvocation } from "../acp/invocation.ts";
import { type Adapter, isUnconfined } from "../adapter.ts";
import { pathFor } from "../launcher.ts";
import type { Turn } from "../turn.ts";

export const opencode: Adapter = (turn, report, scratch) => {
  const config = {
    ...JSON.parse(turn.env.OPENCODE_CONFIG_CONTENT || "{}"),
    ...(turn.agent.model && { model: turn.agent.model }),
    // An agent's own permissions outrank all that the person's config grants.
    agent: { gitcollab: { mode: "primary", permission: permissions(turn) }, title: { disable: true } },
    default_agent: "gitcollab",
    // Formatters and language servers run programs that the checkout chooses.
    formatter: false,
    lsp: false,
    snapshot: false,
    share: "disabled",
    experimental: { continue_loop_on_deny: true },
    autoupdate: false,
  };
  return acpInvocation(turn, report, {
    argv: ["opencode", "acp", "--print-logs", "--log-level", "ERROR"],
    env: {
      OPENCODE_CONFIG_CONTENT: JSON.stringify(config),
      OPENCODE_DISABLE_PROJECT_CONFIG: "1",
      OPENCODE_DISABLE_EXTERNAL_SKILLS: "1",
    },
    retryNotice: /message="stream error".* error\.error="(.+)"/,
    // Started in the checkout, it writes to the git dir, and obeys the AGENTS.md beside each file that it reads.
    lobby: isUnconfined(turn) ? undefined : scratch.folder("lobby"),
  });
};

/** The last rule that matches wins. */
function permissions(turn: Turn) {
  const { agent, access, cwd } = turn;
  return {
    "*": "deny",
    read: "allow",
    glob: "allow",
    grep: "allow",
    external_directory: { "*": isUnconfined(turn) ? "allow" : "deny", [`${pathFor(agent, cwd)}/*`]: "allow" },
    ...(access === "write" && { edit: "ask" }),
    ...(agent.sandbox !== "workspace" && { webfetch: "allow" }),
    ...(isUnconfined(turn) && { bash: "allow" }),
  };
}
