import { classifyFailure } from "../failure.ts";

interface Message {
  params?: { update?: { sessionUpdate?: string; content?: { text?: string } } };
}

const mostTries = 3;
const longestQuotaWaitMs = 120_000;

/**
 * Gives up on a CLI whose retries no setting bounds: it would go on for minutes, or sleep until a quota resets.
 * `notice` captures the error where the CLI tells of a failed request, in its log or as a thought.
 */
export function watchRetries(notice: RegExp | undefined, giveUp: (error: string) => void) {
  let failures = 0;
  let timer: NodeJS.Timeout | undefined;

  function countFailure(text: string): boolean {
    const error = notice?.exec(text)?.[1];
    if (!error) return false;
    if (++failures >= mostTries) giveUp(error);
    else if (classifyFailure(error) === "quota") timer ??= setTimeout(giveUp, longestQuotaWaitMs, error).unref();
    return true;
  }

  function onMessage(message: object): void {
    const update = (message as Message).params?.update;
    if (update?.sessionUpdate === "agent_thought_chunk" && countFailure(update.content?.text ?? "")) return;
    failures = 0;
    clearTimeout(timer);
    timer = undefined;
  }

  return { onLog: countFailure, onMessage };
}
