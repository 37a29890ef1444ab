import { isInteractiveClaude } from "../agents/live/claude.ts";
import type { Context } from "../flows/context.ts";
import { dispatch } from "../flows/dispatch.ts";
import { listen } from "../flows/live/listen.ts";
import { claudeSessionOf } from "../flows/live/session-id.ts";
import { writeTurnState } from "../flows/live/turn-state.ts";
import { confirmWakeUps, passOverSettled } from "../flows/live/wake.ts";
import { briefFor } from "../flows/share/brief.ts";
import { findAgent } from "../model/config.ts";
import { noteActivity } from "../store/activity.ts";
import { usageError } from "../system/errors.ts";
import { sessionStartText } from "../views/live/session.ts";
import type { HookCall } from "./agent-hooks.ts";

/** With this exit code, an `asyncRewake` hook has Claude Code start a turn on what it printed to stderr. */
const WAKE = 2;

export function onSessionEvent(context: Context, name: string, call: HookCall): Promise<number> {
  // A tool that was interrupted fires no hook at its end.
  noteActivity(context.repo, context.caller.name);
  if (name === "agent-start") return onStart(context);
  if (name === "agent-turn") return onCodexTurn(context, call);
  if (name === "agent-listen") return onClaudeIdle(context, call);
  throw usageError(`there is no hook named ${name}`);
}

/** Also fires after compaction. */
async function onStart(context: Context): Promise<number> {
  await dispatch(context);
  const { text } = await briefFor(context);
  const hookSpecificOutput = {
    hookEventName: "SessionStart",
    additionalContext: sessionStartText(text, canBeWoken(context)),
  };
  context.emit({ data: { hookSpecificOutput }, text: "" });
  return 0;
}

function canBeWoken({ config, caller, env, holder }: Context): boolean {
  const program = findAgent(config, caller.name)?.program;
  const cli = program?.kind === "cli" && program.cli;
  return cli === "codex" ? holder !== undefined : cli === "claude" && isInteractiveClaude(env);
}

async function onCodexTurn(context: Context, call: HookCall): Promise<number> {
  const { repo, holder } = context;
  if (!holder || !call.session_id || call.agent_id) return 0;
  if (call.hook_event_name === "Stop") await confirmWakeUps(context, holder);
  writeTurnState(repo, holder, { thread: call.session_id, isBusy: call.hook_event_name === "UserPromptSubmit" });
  return 0;
}

async function onClaudeIdle(context: Context, call: HookCall): Promise<number> {
  const session = claudeSessionOf(context);
  if (call.hook_event_name === "Stop") {
    await confirmWakeUps(context, session);
    await dispatch(context);
  } else if (call.source === "startup" || call.source === "resume") await passOverSettled(context);
  // `claude -p` would not exit while a hook is waiting.
  if (!isInteractiveClaude(context.env)) return 0;
  const text = await listen(context, session);
  if (text) context.progress(text);
  return text ? WAKE : 0;
}
