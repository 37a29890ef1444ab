import type { Command } from "../definition.ts";

export const demoCommands: Command[] = [];
