import type { Command } from "../definition.ts";

export const liveCommands: Command[] = [];
