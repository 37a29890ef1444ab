import { rmSync } from "node:fs";
import { join } from "node:path";
import { localPath } from "../../git/repo.ts";
import { becomeHolder, isHolderAlive } from "../../store/liveness.ts";
import { openBell } from "../../system/bell.ts";
import { readJsonCache, writeAtomically } from "../../system/files.ts";
import { isPresent, listFolder } from "../../system/folders.ts";
import type { Context } from "../context.ts";

/** Runs that follow one another: the slices of a plan, or else the tasks of the board. */
interface Series {
  plan?: string;
  by: string;
}

/** Between two runs the journal has nothing to pause, so a series lasts only as long as a file that `stop` deletes. */
export async function inSeries<T>(
  context: Context,
  plan: string | undefined,
  work: (context: Context, isStopped: () => boolean) => Promise<T>,
): Promise<T> {
  const { repo, caller } = context;
  const holder = becomeHolder(repo);
  const folder = localPath(repo, "series");
  const path = join(folder, holder.id);
  const ended = new AbortController();
  const bell = openBell([folder]);
  writeAtomically(path, JSON.stringify({ plan, by: caller.name } satisfies Series));
  const listening = (async () => {
    while (!ended.signal.aborted && isPresent(path)) await bell.next(undefined, ended.signal);
    ended.abort();
  })();
  try {
    const signal = AbortSignal.any([context.signal, ended.signal]);
    return await work({ ...context, signal }, () => signal.aborted || !isPresent(path));
  } finally {
    ended.abort();
    await listening;
    bell.close();
    rmSync(path, { force: true });
    holder.release();
  }
}

/** Ends one plan's series or all of them, and gives those that were alive. An agent ends only its own. */
export function stopSeries({ repo, caller }: Context, plan: string | undefined): Series[] {
  return listFolder(localPath(repo, "series")).flatMap((holder) => {
    const path = localPath(repo, "series", holder);
    const series = holder.endsWith(".tmp") ? undefined : readJsonCache<Series>(path);
    if (!series || (plan && series.plan !== plan) || (caller.kind === "agent" && series.by !== caller.name)) return [];
    const isAlive = isHolderAlive(repo, holder);
    rmSync(path, { force: true });
    return isAlive ? series : [];
  });
}
