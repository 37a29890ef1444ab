import { classifyFailure } from "../failure.ts";

const mostTries = 3;
const longestQuotaWaitMs = 120_000;

/**
 * Gives up on a CLI whose retries no setting bounds: it would go on for minutes, or sleep until a quota resets.
 * `notice` finds the error in the line that it logs for each failed request.
 */
export function watchRetries(notice: RegExp | undefined, giveUp: (error: string) => void) {
  let failures = 0;
  let timer: NodeJS.Timeout | undefined;
  return {
    onLog(line: string): void {
      const error = notice?.exec(line)?.[1];
      if (!error) return;
      if (++failures >= mostTries) giveUp(error);
      else if (classifyFailure(error) === "quota") timer ??= setTimeout(giveUp, longestQuotaWaitMs, error).unref();
    },
    onMessage(message: object): void {
      // Any message is progress, but for the thought in which Gemini CLI announces its next try.
      if (failures === 0 || JSON.stringify(message).includes('"text":"[Retry ')) return;
      failures = 0;
      clearTimeout(timer);
      timer = undefined;
    },
  };
}
