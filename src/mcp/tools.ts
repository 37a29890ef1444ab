import type { Tool } from "@modelcontextprotocol/sdk/types.js";
import type { Command, Field } from "../commands/definition.ts";
import { toolNameOf } from "../commands/live/tool-name.ts";
import { commands } from "../commands/registry.ts";

/** A tool call has one result, so it cannot follow anything. */
const endless = ["follow", "watch"];

/** The agents' commands, by the name of their tool. A headless turn's sandbox holds only if its tools change nothing. */
export function offeredCommands({ readOnly }: { readOnly: boolean }): Map<string, Command> {
  const offered = new Map<string, Command>();
  for (const command of commands.filter(({ group }) => !readOnly || group === "read")) {
    const name = toolNameOf(command);
    const input = Object.fromEntries(Object.entries(command.input).filter(([field]) => !endless.includes(field)));
    if (name) offered.set(name, { ...command, input });
  }
  return offered;
}

export function describeTool(name: string, command: Command): Tool {
  const fields = Object.entries(command.input);
  return {
    name,
    description: `${command.summary}. As \`gitcollab ${command.name}\`.`,
    inputSchema: {
      type: "object",
      properties: Object.fromEntries(fields.map(([key, field]) => [key, schemaOf(field)])),
      required: fields.filter(([, field]) => field.required).map(([key]) => key),
      additionalProperties: false,
    },
    annotations: { readOnlyHint: command.group === "read" },
  };
}

function schemaOf({ type, help, choices }: Field): object {
  const text = { type: "string", ...(choices && { enum: choices }) };
  switch (type) {
    case "text":
      return { ...text, description: help };
    case "texts":
    case "names":
      return { type: "array", items: text, description: help };
    case "flag":
      return { type: "boolean", description: help };
    case "count":
      return { type: "integer", minimum: 1, description: help };
    case "duration":
      return { type: "string", description: `${help}. A duration, such as 90s or 5m` };
  }
}
