import type { Command } from "./definition.ts";
import { setUpCommands } from "./set-up/definitions.ts";

export const commands: Command[] = [...setUpCommands];
