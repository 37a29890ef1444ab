import { acpInvocation } from "../acp/invocation.ts";
import { type Adapter, isUnconfined, option } from "../adapter.ts";
import { pathFor } from "../launcher.ts";
import type { Turn } from "../turn.ts";

export const gemini: Adapter = (turn, report, scratch) => {
  const { agent } = turn;
  const policyFile = pathFor(agent, scratch.file("policy.toml", policy(turn)));
  return acpInvocation(turn, report, {
    argv: [
      ...["gemini", "--acp", "--approval-mode", "default", "--policy", policyFile],
      ...option("--model", agent.model),
    ],
    // This outranks the person's trust in a parent folder, with which the checkout's hooks and servers would load.
    env: { GEMINI_CLI_TRUST_WORKSPACE: "false" },
    retryNotice: /^\[Retry \d+\/\d+\] (.+)\. Retrying in/s,
  });
};

/** Denies every other tool, plan mode's among them: leaving plan mode switches all confirmation off. */
function policy(turn: Turn): string {
  const asked = [
    ...(turn.access === "write" ? ["replace", "write_file"] : []),
    ...(turn.agent.sandbox === "workspace" ? [] : ["web_fetch"]),
    ...(isUnconfined(turn) ? ["run_shell_command"] : []),
  ];
  const rule = (tool: string, decision: string, priority: number) =>
    `[[rule]]\ntoolName = "${tool}"\ndecision = "${decision}"\npriority = ${priority}\n`;
  return [
    rule("*", "deny", 998),
    ...["list_directory", "read_file", "grep_search", "glob"].map((tool) => rule(tool, "allow", 999)),
    ...asked.map((tool) => rule(tool, "ask_user", 999)),
  ].join("\n");
}
