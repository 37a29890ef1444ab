import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { freshWorld } from "../support/fresh-world.js";
import { checkoutFor } from "./take-turn.js";

const server = fileURLToPath(new URL("acp-server.js", import.meta.url));

async function turnOf(play, turn) {
  const { take } = await checkoutFor(freshWorld(), { kind: "acp", argv: ["node", server, JSON.stringify(play)] });
  return take(turn);
}

const calls = [
  ["read", "sum.js"],
  ["edit", "sum.js"],
  ["edit", "../beside"],
  ["edit", ".git"],
  ["edit"],
  ["execute"],
  ["switch_mode"],
];

test.each([
  ["read", "off", 1],
  ["write", "workspace", 2],
  ["write", "off", calls.length],
])("with %s access and sandbox %s, the first %i requests are allowed", async (access, sandbox, allowed) => {
  const { answer } = await turnOf({ calls }, { access, agent: { sandbox } });
  expect(answer.split(" ")).toEqual(calls.map((_, index) => (index < allowed ? "allow_once" : "reject_once")));
});

test("a turn that is cut short or crashes gives no answer", async () => {
  expect(await turnOf({ stopReason: "max_tokens" })).toMatchObject({
    ok: false,
    error: expect.stringContaining("max_tokens"),
  });
  expect(await turnOf({ crash: true })).toMatchObject({ ok: false, error: "mine exited with code 9" });
});

test("a model that the server cannot choose is an error, not a silent default", async () => {
  expect((await turnOf({}, { agent: { model: "large" } })).error).toContain("no choice of model");
});
