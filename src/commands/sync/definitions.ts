import type { Command } from "../definition.ts";

export const syncCommands: Command[] = [];
