import { decideCommands } from "./decide/definitions.ts";
import type { Command } from "./definition.ts";
import { demoCommands } from "./demo/definitions.ts";
import { liveCommands } from "./live/definitions.ts";
import { readCommands } from "./read/definitions.ts";
import { reviewCommands } from "./review/definitions.ts";
import { setUpCommands } from "./set-up/definitions.ts";
import { shareCommands } from "./share/definitions.ts";
import { syncCommands } from "./sync/definitions.ts";
import { unattendedCommands } from "./unattended/definitions.ts";
import { webCommands } from "./web/definitions.ts";

export const commands: Command[] = [
  ...setUpCommands,
  ...reviewCommands,
  ...decideCommands,
  ...unattendedCommands,
  ...shareCommands,
  ...readCommands,
  ...demoCommands,
  ...webCommands,
  ...syncCommands,
  ...liveCommands,
];
