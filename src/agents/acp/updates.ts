import type { SessionUpdate, ToolCallUpdate } from "@agentclientprotocol/sdk";
import type { Activity } from "../../model/activity.ts";
import { excerpt, type Report, shownPath } from "../adapter.ts";
import type { Turn } from "../turn.ts";

const longestMessage = 8 * 1024 * 1024;

/** Turns a session's updates into activity. The answer is what the agent says after its last tool call. */
export function updateReader({ cwd, onActivity }: Turn, report: Report) {
  const calls = new Map<string, ToolCallUpdate>();
  const announced = new Set<string>();
  let message = "";

  function finish(): string {
    const text = message;
    message = "";
    if (text.trim()) onActivity({ kind: "say", text });
    return text;
  }

  /** An update holds only the fields that changed. */
  function merge(update: ToolCallUpdate): ToolCallUpdate {
    const changed = Object.entries(update).filter(([, value]) => value !== null && value !== undefined);
    const call = { ...calls.get(update.toolCallId), ...Object.fromEntries(changed), toolCallId: update.toolCallId };
    calls.set(call.toolCallId, call);
    return call;
  }

  function follow(call: ToolCallUpdate): void {
    const ended = call.status === "completed" || call.status === "failed";
    // A call is first announced while the model is still writing its arguments.
    const isKnown =
      call.status === "in_progress" &&
      (call.kind === "execute" || pathsOf(call).length > 0) &&
      Object.keys(call.rawInput ?? {}).length > 0;
    if ((ended || isKnown) && !announced.has(call.toolCallId)) {
      announced.add(call.toolCallId);
      for (const activity of describe(cwd, call)) onActivity(activity);
    }
    if (!ended) return;
    calls.delete(call.toolCallId);
    announced.delete(call.toolCallId);
    const output = excerpt(textOf(call));
    if (call.kind === "execute") onActivity({ kind: "ran", command: commandOf(call), exitCode: exitOf(call), output });
    else if (call.status === "failed" && output) onActivity({ kind: "note", text: output });
  }

  function read(update: SessionUpdate): void {
    if (update.sessionUpdate === "agent_message_chunk" && update.content.type === "text") {
      if (message.length < longestMessage) message += update.content.text;
    } else if (update.sessionUpdate === "tool_call" || update.sessionUpdate === "tool_call_update") {
      if (!calls.has(update.toolCallId)) finish();
      follow(merge(update));
    } else if (update.sessionUpdate === "usage_update" && update.cost?.currency === "USD") {
      report.usage.costUsd = update.cost.amount;
    }
  }

  return { read, merge, finish };
}

export function pathsOf({ locations, content }: ToolCallUpdate): string[] {
  const edited = (content ?? []).flatMap((part) => (part.type === "diff" ? [part] : []));
  return [...new Set([...(locations ?? []), ...edited].map(({ path }) => path))];
}

function describe(cwd: string, call: ToolCallUpdate): Activity[] {
  if (call.kind === "execute") return [{ kind: "run", command: commandOf(call) }];
  const kind = call.kind === "read" ? "read" : ["edit", "delete", "move"].includes(call.kind ?? "") && "edit";
  const paths = new Set(pathsOf(call).map((path) => shownPath(cwd, path)));
  if (kind && paths.size > 0) return [...paths].map((path) => ({ kind, path }));
  return [{ kind: "tool", name: call.kind ?? "tool", detail: call.title ?? undefined }];
}

function commandOf({ rawInput, title }: ToolCallUpdate): string {
  const command = (rawInput as { command?: unknown } | undefined)?.command;
  return typeof command === "string" ? command : (title ?? "");
}

/** The protocol has no field for it. OpenCode gives it as metadata, and Kimi in words. */
function exitOf(call: ToolCallUpdate): number | undefined {
  const given = (call.rawOutput as { metadata?: { exit?: unknown } } | undefined)?.metadata?.exit;
  const code = given ?? /exit code: (\d+)\.$/.exec(textOf(call))?.[1];
  return code === undefined ? undefined : Number(code);
}

function textOf({ content }: ToolCallUpdate): string {
  return (content ?? [])
    .flatMap((part) => (part.type === "content" && part.content.type === "text" ? [part.content.text] : []))
    .join("\n");
}
