import { measureMcpStatus } from "../mcp.js";
import { exits, inScene } from "../scene.js";
import { median, sample } from "../timing.js";

const toolCalls = {
  "before an edit": { hook_event_name: "PreToolUse", tool_name: "Edit", tool_input: { file_path: "app.js" } },
  "before a command": { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command: "ls" } },
  "after a command": { hook_event_name: "PostToolUse", tool_name: "Bash", tool_response: "app.js\n" },
};

export default function ({ rounds, slowRounds, events: [events] }) {
  return inScene({ events }, async function* ({ ada }) {
    const hook = (name, call) => exits(0, ada.run("gitcollab", ["hook", name], { input: JSON.stringify(call) }));
    const hooks = await sample(ada, rounds, async (time) => {
      for (const [when, call] of Object.entries(toolCalls)) await time(when, () => hook("agent-tool", call));
      await time("start", () => hook("agent-start", { hook_event_name: "SessionStart" }));
    });
    for (const when of Object.keys(toolCalls)) yield hooks.row(`an agent's hook ${when}`, hooks.ms(when), 2);
    yield hooks.row("an agent's hook at its start", hooks.ms("start"));

    const mcp = await sample(ada, slowRounds * 2 + 1, (time) =>
      time("status", async () => median(await measureMcpStatus(ada, rounds))),
    );
    yield mcp.row("a warm MCP `status` call", mcp.ms("status"), 0.5);
  });
}
