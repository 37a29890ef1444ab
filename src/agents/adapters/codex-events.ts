import type { Activity } from "../../model/activity.ts";
import { excerpt, type Report, shownPath } from "../adapter.ts";
import type { Turn } from "../turn.ts";

type Item =
  | { type: "agent_message"; text: string }
  | { type: "command_execution"; command: string; aggregated_output?: string; exit_code?: number | null }
  | { type: "file_change"; changes: { path: string }[] }
  | { type: "mcp_tool_call"; server: string; tool: string }
  | { type: "web_search"; query: string }
  | { type: "error"; message: string };

type Event =
  | { type: "item.started" | "item.completed"; item: Item }
  | { type: "turn.completed"; usage?: { input_tokens?: number; output_tokens?: number } }
  | { type: "turn.failed"; error: { message: string } }
  | { type: "error"; message: string };

export function codexReader({ cwd, onActivity }: Turn, report: Report): (event: Event) => void {
  let lastMessage = "";
  return (event) => {
    switch (event.type) {
      case "item.started":
        if (event.item.type === "command_execution") onActivity({ kind: "run", command: unwrap(event.item.command) });
        break;
      case "item.completed":
        if (event.item.type === "agent_message") lastMessage = event.item.text;
        for (const activity of describe(cwd, event.item)) onActivity(activity);
        break;
      case "turn.completed":
        report.answer = lastMessage;
        report.usage = { inputTokens: event.usage?.input_tokens, outputTokens: event.usage?.output_tokens };
        break;
      case "turn.failed":
        report.error = event.error.message;
        break;
      case "error":
        onActivity({ kind: "note", text: event.message });
    }
  };
}

function describe(cwd: string, item: Item): Activity[] {
  switch (item.type) {
    case "agent_message":
      return [{ kind: "say", text: item.text }];
    case "command_execution": {
      const output = excerpt(item.aggregated_output ?? "");
      return [{ kind: "ran", command: unwrap(item.command), exitCode: item.exit_code ?? undefined, output }];
    }
    case "file_change":
      return item.changes.map(({ path }) => ({ kind: "edit", path: shownPath(cwd, path) }));
    case "mcp_tool_call":
      return [{ kind: "tool", name: `${item.server}.${item.tool}` }];
    case "web_search":
      return [{ kind: "tool", name: "web search", detail: item.query }];
    // Codex calls its warnings errors; a real one ends in `turn.failed`.
    case "error":
      return [{ kind: "note", text: item.message }];
    default:
      return [];
  }
}

/** The command as the model wrote it: Codex reports `/bin/bash -lc` and the command as one quoted word. */
function unwrap(command: string): string {
  const word = /^\S*sh -l?c (.+)$/s.exec(command)?.[1];
  if (!word) return command;
  return word.replace(
    /'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)/gs,
    (_, single?: string, double?: string, escaped?: string) =>
      single ?? escaped ?? double?.replace(/\\(["\\$`])/g, "$1") ?? "",
  );
}
