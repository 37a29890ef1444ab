import type { Command } from "../definition.ts";

export const webCommands: Command[] = [];
