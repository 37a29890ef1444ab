// An ACP agent for the tests. Its argument lists the tool calls to ask permission for, and it answers with the outcomes.
import { Readable, Writable } from "node:stream";
import { agent, ndJsonStream, PROTOCOL_VERSION } from "@agentclientprotocol/sdk";

const { calls = [], stopReason = "end_turn", crash } = JSON.parse(process.argv[2]);
const options = ["allow_always", "allow_once", "reject_once"].map((kind) => ({ kind, name: kind, optionId: kind }));

agent({ name: "scripted" })
  .onRequest("initialize", () => ({ protocolVersion: PROTOCOL_VERSION }))
  .onRequest("session/new", () => ({ sessionId: "one" }))
  .onRequest("session/prompt", async ({ params: { sessionId }, client }) => {
    const update = (update) => client.notify("session/update", { sessionId, update });
    const say = (text) => update({ sessionUpdate: "agent_message_chunk", content: { type: "text", text } });
    await say("Let me see.");
    if (crash) process.exit(9);
    const outcomes = [];
    for (const [kind, path] of calls) {
      const toolCallId = String(outcomes.length);
      await update({ sessionUpdate: "tool_call", toolCallId, title: kind, kind, locations: path ? [{ path }] : [] });
      const { outcome } = await client.request("session/request_permission", {
        sessionId,
        toolCall: { toolCallId },
        options,
      });
      outcomes.push(outcome.optionId);
    }
    await say(outcomes.join(" "));
    return { stopReason };
  })
  .connect(ndJsonStream(Writable.toWeb(process.stdout), Readable.toWeb(process.stdin)));
