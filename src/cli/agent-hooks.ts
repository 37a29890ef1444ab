import { readFileSync } from "node:fs";
import { type Context, contextFor } from "../flows/context.ts";
import { noteToolUse } from "../flows/live/session-id.ts";
import { findSetUpRepo } from "../git/repo.ts";
import { noteActivity } from "../store/activity.ts";
import { withoutGitLocals } from "../system/env.ts";
import { explain, usageError } from "../system/errors.ts";
import { errorText } from "../views/error.ts";
import { toPlain } from "../views/style.ts";
import { readMarker } from "../workspace/marker.ts";
import { terminalSession } from "./terminal.ts";

/** What Claude Code, Codex and Gemini CLI write to a hook's stdin. */
export interface HookCall {
  hook_event_name?: string;
  session_id?: string;
  /** Set in a subagent. */
  agent_id?: string;
  source?: string;
  tool_name?: string;
  tool_input?: { file_path?: string; notebook_path?: string };
  tool_response?: unknown;
}

/** What the agents' CLIs start: `hook agent-tool`, `agent-start`, `agent-turn` and `agent-listen`. */
export async function runAgentHook(name: string, isPlugin: boolean): Promise<number> {
  const terminal = terminalSession(true);
  const { env } = terminal;
  try {
    const call = readCall();
    // `open` wires in these same hooks, and a headless turn has none.
    if ((isPlugin && terminal.holder) || env.GITCOLLAB_TURN) return 0;
    const repo = await findSetUpRepo(env.CLAUDE_PROJECT_DIR ?? terminal.cwd, withoutGitLocals(env));
    const context = repo && contextFor({ ...terminal, surface: "hook" }, repo);
    if (context?.caller.kind !== "agent") return 0;
    if (name === "agent-tool") return await onTool(context, call);
    return await (await import("./agent-hooks-session.ts")).onSessionEvent(context, name, call);
  } catch (thrown) {
    const error = explain(thrown);
    if (!error) throw thrown;
    terminal.progress(errorText(error));
    // Never 2, with which a hook blocks a tool or starts a turn.
    return 1;
  }
}

const editTools = ["Edit", "MultiEdit", "Write", "NotebookEdit", "apply_patch", "write_file", "replace"];

async function onTool(context: Context, call: HookCall): Promise<number> {
  const { hook_event_name: event, tool_input: input, tool_response: output } = call;
  const toolUse = () => import("../flows/live/tool-use.ts");
  const isStarting = event === "PreToolUse" || event === "BeforeTool";
  const isEdit = isStarting && editTools.includes(call.tool_name ?? "");
  const refusal =
    isEdit &&
    readMarker(context.repo.ownGitDir) &&
    (await (await toolUse()).refuseEdit(context, input?.file_path ?? input?.notebook_path));
  noteActivity(context.repo, context.caller.name, { isToolRunning: isStarting && !refusal });
  if (!call.agent_id) noteToolUse(context);
  if (refusal) context.emit({ data: denial(event, toPlain(errorText(refusal))), text: "" });
  if (typeof output === "string" && /from \S+, round \d+,/.test(output))
    await (await toolUse()).noticeResults(context, output);
  return 0;
}

/** `BeforeTool` is Gemini's. */
function denial(hookEventName: string, reason: string): object {
  if (hookEventName === "BeforeTool") return { decision: "deny", reason };
  return { hookSpecificOutput: { hookEventName, permissionDecision: "deny", permissionDecisionReason: reason } };
}

function readCall(): HookCall {
  try {
    return { ...JSON.parse(readFileSync(0, "utf8")) };
  } catch {
    throw usageError("this hook is for an agent's CLI, which gives it JSON on stdin");
  }
}
