import type { Command } from "../definition.ts";

/** The command's MCP tool. The person's commands have none. */
export function toolNameOf({ name, who, terminalOnly }: Command): string | undefined {
  return who === "anyone" && !terminalOnly ? name.replaceAll(" ", "_") : undefined;
}
