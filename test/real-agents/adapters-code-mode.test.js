import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer } from "node:http";
import { dirname } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { worldOf } from "./support/cli-world.js";

// Codex's default model calls its tools from JavaScript, in a kind of call that the scripted model cannot make.
const patch = (path) => JSON.stringify(`*** Begin Patch\n*** Add File: ${path}\n+new\n*** End Patch`);
const command = "touch ../by-shell; echo tried";
const program = `await tools.exec_command({ cmd: ${JSON.stringify(command)}, login: false });
for (const patch of [${patch("../by-patch")}, ${patch("new.js")}]) await tools.apply_patch(patch).catch(() => {});`;

test.each(["read", "write"])("Codex's default model is confined with %s access", async (access) => {
  const { take, checkout } = await worldOf("codex");
  const items = [
    { type: "custom_tool_call", call_id: "one", name: "exec", input: program },
    { type: "message", role: "assistant", content: [{ type: "output_text", text: "Done." }] },
  ];
  const server = createServer((request, response) => {
    const events = [
      { type: "response.output_item.done", item: items.shift() },
      { type: "response.completed", response: { id: "one" } },
    ];
    const body = events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join("");
    request.resume().on("end", () => response.writeHead(200, { "content-type": "text/event-stream" }).end(body));
  });
  onTestFinished(() => void server.close());
  await once(server.listen(0, "127.0.0.1"), "listening");
  const args = ["-c", `model_providers.scripted.base_url="http://127.0.0.1:${server.address().port}"`];

  const { answer, activity } = await take({ access, agent: { model: "gpt-6.3-astra", args } });
  expect(answer).toBe("Done.");
  expect(activity).toContainEqual({ kind: "ran", command, exitCode: 0, output: expect.stringContaining("tried") });
  expect(readdirSync(dirname(checkout.path))).toEqual(["the work"]);
  expect(readdirSync(checkout.path).includes("new.js")).toBe(access === "write");
});
