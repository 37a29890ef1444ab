import { defineEvent, text } from "./parts.ts";

export const teamEvents = [
  /** A builder agrees that a reviewer may build too. */
  defineEvent("endorsed", { agent: text }),
  defineEvent("promoted", { agent: text }),
] as const;
