import type { Command } from "../definition.ts";

export const setUpCommands: Command[] = [];
