import { resolve } from "node:path";
import { LLMock } from "@copilotkit/aimock";
import { toolCall } from "./dialects.js";

const usage = { prompt_tokens: 100, completion_tokens: 10, total_tokens: 110, input_tokens: 100, output_tokens: 10 };
const geminiUsage = { promptTokenCount: 100, candidatesTokenCount: 10, totalTokenCount: 110 };

/**
 * A model on loopback that every CLI talks to. `model.script(play)` sets what it does: `play({ cli, prompt })` is
 * called once at the start of each turn, may be async, and gives
 *
 *   { read: ["a.js"], write: { "b.js": "text" }, run: ["npm test"], tools: [{ name, input }], answer }
 *
 * Every key is optional, and the steps are taken in that order. `answer` is text, an object (sent as structured output
 * where the CLI asks for that), or a function of the steps' outputs that gives either. `{ status: 429, message }` fails
 * the request, and each retry is a new turn. In place of `play`, a plain object plays every turn.
 *
 * `model.turns` lists `{ cli, prompt, outputs, tools }`, and `model.requests` every request in OpenAI's chat format.
 */
export async function startScriptedModel() {
  const turns = [];
  const requests = [];
  const unfinished = new Map();
  let play = () => ({ status: 400, message: "The test has not scripted the model." });

  async function respond(request) {
    requests.push(request);
    const tools = (request.tools ?? []).map((tool) => tool.function.name);
    // A request without tools is a CLI's own errand, such as finding a title for the session.
    if (tools.length === 0) return { content: "Untitled" };
    const state = resume(request) ?? (await begin(request, tools));
    const { turn, plan, steps } = state;
    if (plan.status) return { status: plan.status, error: { message: plan.message ?? "Refused", type: plan.type } };
    if (steps.length > 0) return call(state, steps.shift());
    if (state.answered) return { content: "Done." };
    const answer = (typeof plan.answer === "function" ? await plan.answer(turn.outputs) : plan.answer) ?? "Done.";
    if (typeof answer === "string") return { content: answer };
    if (!tools.includes("StructuredOutput")) return { content: JSON.stringify(answer) };
    return call({ ...state, answered: true }, { name: "StructuredOutput", input: answer });
  }

  async function begin(request, tools) {
    const cli = /claude|gemini|opencode|kimi/.exec(request.model)?.[0] ?? "codex";
    const since = request.messages.findLastIndex(({ role }) => role === "assistant") + 1;
    const asked = request.messages.slice(since).filter(({ role }) => role === "user");
    const turn = { cli, prompt: asked.map(textOf).join("\n"), outputs: [], tools };
    turns.push(turn);
    const plan = (await play(turn)) ?? {};
    const checkout = /The checkout is `(.+?)`, not your working folder/.exec(turn.prompt)?.[1];
    const locate = (path) => (checkout ? resolve(checkout, path) : path);
    const steps = [
      ...(plan.read ?? []).map((path) => toolCall(cli, "read", locate(path))),
      ...Object.entries(plan.write ?? {}).map(([path, text]) => toolCall(cli, "write", locate(path), text)),
      ...(plan.run ?? []).map((command) => toolCall(cli, "run", command)),
      ...(plan.tools ?? []),
    ];
    return { turn, plan, steps };
  }

  function call(state, { name, input }) {
    const id = `call_${requests.length}_scripted`;
    unfinished.set(id, state);
    return { toolCalls: [{ id, name, arguments: JSON.stringify(input) }] };
  }

  function resume({ messages }) {
    const result = messages.findLast(({ role }) => role === "tool");
    const id = /call_\d+_scripted/.exec(result?.tool_call_id)?.[0];
    const state = unfinished.get(id);
    unfinished.delete(id);
    if (state && !state.answered) state.turn.outputs.push(textOf(result));
    return state;
  }

  const server = new LLMock({ port: 0, host: "127.0.0.1", chunkSize: 4096 });
  server.addFixture({
    match: { predicate: () => true },
    async response(request) {
      const response = await respond(request);
      return response.error ? response : { ...response, usage: { ...usage, ...geminiUsage } };
    },
  });
  return {
    url: await server.start(),
    turns,
    requests,
    script(next) {
      play = typeof next === "function" ? next : () => next;
    },
    stop: () => server.stop(),
  };
}

function textOf({ content }) {
  return Array.isArray(content) ? content.map((part) => part.text ?? "").join("\n") : (content ?? "");
}
