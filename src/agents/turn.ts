import type { OnActivity } from "../model/activity.ts";
import type { Agent } from "../model/config.ts";
import type { Usage } from "../model/events/parts.ts";
import type { Env } from "../system/env.ts";

type TurnKind = "review" | "build" | "plan" | "debate" | "chat";

/** One headless call of an agent. */
export interface Turn {
  agent: Agent;
  kind: TurnKind;
  access: "read" | "write";
  /** The checkout that the agent works in. */
  cwd: string;
  /** The repository's common git dir, which no turn may write to. */
  commonDir: string;
  prompt: string;
  /** JSON Schema of the answer: an object root, every property required, no others allowed. */
  schema?: object;
  env: Env;
  timeoutMs: number;
  signal: AbortSignal;
  onActivity: OnActivity;
}

export type TurnFailure = "quota" | "login" | "timeout" | "cancelled" | "missing" | "error";

export type TurnResult =
  { ok: true; answer: string; usage: Usage } | { ok: false; cause: TurnFailure; error: string; usage: Usage };
