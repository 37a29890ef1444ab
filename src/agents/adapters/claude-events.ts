import type { Activity } from "../../model/activity.ts";
import { excerpt, type Report, shownPath } from "../adapter.ts";
import type { Turn } from "../turn.ts";

type Input = Partial<Record<"command" | "file_path" | "notebook_path" | "pattern", string>>;

type Block =
  | { type: "text"; text: string }
  | { type: "tool_use"; id: string; name: string; input: Input }
  | { type: "tool_result"; tool_use_id: string; is_error?: boolean; content?: string | { text?: string }[] };

interface Result {
  type: "result";
  subtype: string;
  is_error: boolean;
  api_error_status?: number | null;
  result?: string;
  errors?: string[];
  structured_output?: unknown;
  total_cost_usd?: number;
  usage?: Partial<Record<`${"input" | "output" | "cache_read_input" | "cache_creation_input"}_tokens`, number>>;
}

type Event =
  | Result
  | { type: "assistant" | "user"; message: { content: Block[] | string } }
  | { type: "system"; subtype: string; error?: string; attempt?: number }
  | { type: "rate_limit_event"; rate_limit_info: { status: string; resetsAt?: number } };

export function claudeReader({ cwd, onActivity }: Turn, report: Report): (event: Event) => void {
  const running = new Map<string, Activity>();
  let resets = "";

  function readBlock(block: Block, from: "assistant" | "user"): void {
    // The CLI writes reminders to its model as the user.
    if (block.type === "text" && from === "assistant") onActivity({ kind: "say", text: block.text });
    if (block.type === "tool_use" && block.name !== "StructuredOutput") {
      const activity = describe(cwd, block.name, block.input);
      running.set(block.id, activity);
      onActivity(activity);
    }
    if (block.type !== "tool_result") return;
    const started = running.get(block.tool_use_id);
    running.delete(block.tool_use_id);
    const { content = "", is_error: failed } = block;
    const text = typeof content === "string" ? content : content.map((part) => part.text ?? "").join("\n");
    if (started?.kind === "run") {
      const code = failed ? /^Exit code (\d+)/.exec(text)?.[1] : 0;
      const exitCode = code === undefined ? undefined : Number(code);
      onActivity({ kind: "ran", command: started.command, exitCode, output: excerpt(text) });
    } else if (started && failed) onActivity({ kind: "note", text: excerpt(text) });
  }

  return (event) => {
    if (event.type === "result") Object.assign(report, conclude(event, resets));
    else if (event.type === "rate_limit_event") {
      const { status, resetsAt } = event.rate_limit_info;
      resets = status === "rejected" && resetsAt ? ` (resets at ${new Date(resetsAt * 1000).toISOString()})` : "";
    } else if (event.type === "system") {
      if (event.subtype === "api_retry") onActivity({ kind: "note", text: `retrying after ${event.error}` });
    } else if (Array.isArray(event.message?.content))
      for (const block of event.message.content) readBlock(block, event.type);
  };
}

function describe(cwd: string, name: string, input: Input): Activity {
  const path = input.file_path ?? input.notebook_path;
  if (name === "Bash") return { kind: "run", command: input.command ?? "" };
  if (path) return { kind: name === "Read" ? "read" : "edit", path: shownPath(cwd, path) };
  return { kind: "tool", name, detail: input.pattern };
}

function conclude(result: Result, resets: string): Report {
  const tokens = result.usage ?? {};
  const usage = {
    inputTokens:
      (tokens.input_tokens ?? 0) + (tokens.cache_read_input_tokens ?? 0) + (tokens.cache_creation_input_tokens ?? 0),
    outputTokens: tokens.output_tokens,
    costUsd: result.total_cost_usd,
  };
  // An API error comes with the subtype "success".
  if (result.is_error || result.subtype !== "success") {
    const status = result.api_error_status ? ` (status ${result.api_error_status})` : "";
    return { usage, error: `${result.result || result.errors?.join("; ") || result.subtype}${status}${resets}` };
  }
  return { usage, answer: result.structured_output ? JSON.stringify(result.structured_output) : (result.result ?? "") };
}
