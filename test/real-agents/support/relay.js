import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/**
 * Stands between a CLI and the scripted model, and keeps each request in `bodies` as it was sent.
 * The model knows plain function calls only, so for Codex a call of `mcp__server__tool`
 * gets its namespace, and one of `exec` (the default model's tool, given `{ code }`) becomes a custom tool call.
 */
export async function startRelay(modelUrl) {
  const bodies = [];
  const ending = new AbortController();
  const server = createServer(async (request, response) => {
    const body = await text(request);
    bodies.push(body);
    const answer = await fetch(modelUrl + request.url, {
      method: request.method,
      signal: ending.signal,
      headers: { "content-type": "application/json" },
      body: body ? JSON.stringify(JSON.parse(body, toPlainCall)) : undefined,
    }).catch(() => undefined);
    if (!answer) return response.destroy();
    const events = (await answer.text()).replace(
      /^data: (\{.*)$/gm,
      (_, json) => `data: ${JSON.stringify(JSON.parse(json, toCodexCall))}`,
    );
    response.writeHead(answer.status, { "content-type": answer.headers.get("content-type") }).end(events);
  });
  onTestFinished(() => {
    ending.abort();
    server.close().closeAllConnections();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}`, bodies };
}

function toCodexCall(_, item) {
  if (item?.type !== "function_call") return item;
  const [, namespace, name] = /^(mcp__.+?)__(.+)$/.exec(item.name) ?? [];
  if (namespace) return { ...item, namespace, name };
  return item.name === "exec"
    ? { ...item, type: "custom_tool_call", input: JSON.parse(item.arguments || "{}").code ?? "" }
    : item;
}

function toPlainCall(_, item) {
  if (
    item?.input?.some?.(({ type }) => type === "additional_tools") &&
    JSON.stringify(item.input).includes("exec_command")
  )
    return { ...item, tools: [{ type: "function", name: "exec" }] };
  if (item?.type === "custom_tool_call") return { ...item, type: "function_call", arguments: "{}" };
  if (!/^(custom_tool|function)_call_output$/.test(item?.type)) return item;
  const output = Array.isArray(item.output) ? item.output.map((part) => part.text).join("\n") : item.output;
  return { ...item, type: "function_call_output", output };
}
