import { runTurn } from "../agents/run-turn.ts";
import type { Turn, TurnResult } from "../agents/turn.ts";
import type { Usage } from "../model/events/parts.ts";
import type { Failure } from "./attempt.ts";
import type { Context } from "./context.ts";
import type { Watch } from "./watched.ts";

export interface TurnRequest extends Pick<Turn, "agent" | "kind" | "cwd" | "prompt" | "schema"> {
  round: number;
  base: string;
  commit: string;
  openFindings?: string[];
}

/** One headless turn, with the variables that a `command` agent is promised. Only a build may write. */
export function takeTurn(
  { repo, config }: Context,
  { signal, onActivity }: Watch,
  request: TurnRequest,
): Promise<TurnResult> {
  const { round, base, commit, openFindings = [], ...turn } = request;
  const env = {
    ...repo.env,
    GITCOLLAB_AGENT: turn.agent.name,
    GITCOLLAB_TURN: turn.kind,
    GITCOLLAB_ROUND: String(round),
    GITCOLLAB_BASE: base,
    GITCOLLAB_COMMIT: commit,
    GITCOLLAB_OPEN_FINDINGS: openFindings.join(" "),
  };
  const access = turn.kind === "build" ? "write" : "read";
  return runTurn({
    ...turn,
    access,
    env,
    commonDir: repo.commonDir,
    timeoutMs: config.turnTimeoutMs,
    signal,
    onActivity,
  });
}

export function failureOf({ cause, error, usage }: Extract<TurnResult, { ok: false }>): Failure {
  return { cause: cause === "cancelled" ? "error" : cause, error, usage };
}

export function addUsage(one: Usage | undefined, other: Usage): Usage {
  const sum = (key: keyof Usage) => (one?.[key] === undefined ? other[key] : one[key] + (other[key] ?? 0));
  return {
    durationMs: sum("durationMs") ?? 0,
    inputTokens: sum("inputTokens"),
    outputTokens: sum("outputTokens"),
    costUsd: sum("costUsd"),
  };
}
