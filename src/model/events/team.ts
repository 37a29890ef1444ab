import * as z from "zod/mini";
import { cliNames, roles } from "../config.ts";
import { defineEvent, id, text } from "./parts.ts";

export const teamEvents = [
  /** A builder agrees that a reviewer may build too. */
  defineEvent("endorsed", { agent: text }),
  defineEvent("promoted", { agent: text }),
  /** Nothing is added or run until the person of the same clone accepts it. */
  defineEvent("proposed", {
    name: text,
    cli: z.optional(z.enum(cliNames)),
    command: z.optional(z.array(text)),
    model: z.optional(text),
    role: z.enum(roles),
    text,
  }),
  defineEvent("proposal-closed", { proposal: id, name: text, outcome: z.enum(["accepted", "rejected"]) }),
] as const;
