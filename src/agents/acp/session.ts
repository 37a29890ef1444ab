import { client, PROTOCOL_VERSION, type PromptResponse, RequestError, type Stream } from "@agentclientprotocol/sdk";
import { messageOf } from "../../system/errors.ts";
import { version } from "../../system/installation.ts";
import type { Report } from "../adapter.ts";
import { pathFor } from "../launcher.ts";
import { withProjectGuidance } from "../project-guidance.ts";
import type { Turn } from "../turn.ts";
import type { Server } from "./invocation.ts";
import { answerPermission } from "./permission.ts";
import { updateReader } from "./updates.ts";

/** Sends one prompt in a new session, and fills in the report. */
export async function converse(turn: Turn, report: Report, stream: Stream, server: Server): Promise<void> {
  const updates = updateReader(turn, report);
  try {
    const response = await client({ name: "gitcollab" })
      .onNotification("session/update", ({ params }) => updates.read(params.update))
      .onRequest("session/request_permission", ({ params }) =>
        answerPermission(turn, updates.merge(params.toolCall), params.options),
      )
      .connectWith(stream, async (agent) => {
        const clientInfo = { name: "gitcollab", version };
        await agent.request("initialize", { protocolVersion: PROTOCOL_VERSION, clientCapabilities: {}, clientInfo });
        const session = await agent.request("session/new", {
          cwd: pathFor(turn.agent, server.lobby ?? turn.cwd),
          mcpServers: [],
        });
        const { sessionId } = session;
        if (server.mode) await agent.request("session/set_mode", { sessionId, modeId: server.mode });
        if (server.model) {
          const configId = session.configOptions?.find(({ category }) => category === "model")?.id;
          if (!configId) throw new Error("it offers no choice of model; remove `model`, and choose one through `args`");
          await agent.request("session/set_config_option", { sessionId, configId, value: server.model });
        }
        return agent.request("session/prompt", { sessionId, prompt: [{ type: "text", text: promptOf(turn, server) }] });
      });
    Object.assign(report.usage, tokensOf(response));
    const answer = updates.finish();
    if (response.stopReason === "end_turn") report.answer = answer;
    else report.error = `it stopped early (${response.stopReason}) ${answer}`;
  } catch (error) {
    const details = error instanceof RequestError ? ` (code ${error.code}) ${JSON.stringify(error.data) ?? ""}` : "";
    report.error = messageOf(error) + details;
  }
}

function promptOf(turn: Turn, { lobby }: Server): string {
  const place =
    lobby &&
    `The checkout is \`${pathFor(turn.agent, turn.cwd)}\`, not your working folder: give your tools absolute paths.`;
  const shape = turn.schema && `End with only a JSON object that fits this schema:\n${JSON.stringify(turn.schema)}`;
  return [withProjectGuidance(turn), place, shape].filter(Boolean).join("\n\n");
}

/** Not yet in the stable protocol, but Gemini CLI and OpenCode send it. */
function tokensOf({ usage }: PromptResponse & { usage?: Report["usage"] }): Report["usage"] {
  return usage ? { inputTokens: usage.inputTokens, outputTokens: usage.outputTokens } : {};
}
