import { openJournalBell } from "../store/liveness.ts";
import { transcriptWriter } from "../store/transcripts.ts";
import type { Watch as ScriptWatch } from "../workspace/sandbox/script.ts";
import type { Context } from "./context.ts";
import { withoutSecrets } from "./secrets.ts";

export type Watch = Required<ScriptWatch>;

/** Runs work with a transcript named `id`, and aborts it once new events make `isWanted` false. */
export async function watched<T>(
  context: Context,
  id: string,
  isWanted: () => Promise<boolean>,
  work: (watch: Watch) => Promise<T>,
): Promise<T> {
  const unwanted = new AbortController();
  const signal = AbortSignal.any([context.signal, unwanted.signal]);
  const bell = openJournalBell(context.repo);
  const write = transcriptWriter(context.repo, id);
  const clean = withoutSecrets(context);
  const result = work({
    signal,
    onActivity: (activity) => write({ at: context.now().toISOString(), ...clean(activity) }),
  });
  const listening = (async () => {
    while (!signal.aborted && (await isWanted().catch(() => false))) await bell.next(undefined, signal);
    unwanted.abort();
  })();
  try {
    return await result;
  } finally {
    unwanted.abort();
    bell.close();
    await listening;
  }
}
