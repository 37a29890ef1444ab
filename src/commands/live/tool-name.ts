import { CollabError } from "../../system/errors.ts";
import type { Command } from "../definition.ts";

/** The command's MCP tool. The person's commands have none. */
export function toolNameOf({ name, who, terminalOnly }: Command): string | undefined {
  return who === "anyone" && !terminalOnly ? name.replaceAll(" ", "_") : undefined;
}

/** Where the hint sends a sandboxed agent to the MCP server, it names the tool to call there. */
export function namingTool(error: CollabError, command: Command | undefined): CollabError {
  const tool = command && toolNameOf(command);
  const hint = tool
    ? error.hint?.replace(/use .*MCP tool.*$/, `call the gitcollab MCP tool \`${tool}\` instead`)
    : error.hint?.replace(/inside an agent's sandbox, use .*MCP tool.*$/, "check the permissions of that path");
  return hint ? new CollabError(error.message, { hint, exit: error.exit, cause: error.cause }) : error;
}
