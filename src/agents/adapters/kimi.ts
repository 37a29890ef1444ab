import { acpInvocation } from "../acp/invocation.ts";
import { type Adapter, isUnconfined } from "../adapter.ts";

const neverUsed = [
  ...["Agent", "AgentSwarm", "AskUserQuestion", "Skill", "EnterPlanMode", "ExitPlanMode", "mcp__*"],
  ...["CreateGoal", "GetGoal", "SetGoalBudget", "UpdateGoal", "CronCreate", "CronDelete", "CronList"],
];

export const kimi: Adapter = (turn, report, scratch) => {
  const { agent, access } = turn;
  const disabled = [
    ...neverUsed,
    ...(access === "write" ? [] : ["Edit", "Write"]),
    ...(agent.sandbox === "workspace" ? ["FetchURL", "WebSearch"] : []),
    ...(isUnconfined(turn) ? [] : ["Bash"]),
  ];
  return acpInvocation(turn, report, {
    argv: ["kimi", "acp"],
    env: { KIMI_CODE_TOOLS_DISABLED: disabled.join(","), KIMI_LOOP_MAX_ATTEMPTS_PER_STEP: "3" },
    model: agent.model,
    mode: "default",
    // Started in the checkout, it loads the AGENTS.md there, and edits without asking.
    lobby: isUnconfined(turn) ? undefined : scratch.folder("lobby"),
  });
};
