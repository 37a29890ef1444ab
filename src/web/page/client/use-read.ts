import { useLayoutEffect, useState } from "preact/hooks";
import type { Problem, Ring } from "../../http/backend.ts";
import { type Query, type Reads, read } from "./api.ts";
import { onRing } from "./rings.ts";

export interface Reading<T> {
  data?: T;
  problem?: Problem;
}

/** Fetches, and again at each such ring. It never gives one query's data for another, but for a longer `limit`. */
export function useRead<Name extends keyof Reads>(name: Name, query: Query = {}, ring?: Ring): Reading<Reads[Name]> {
  const { limit, ...rest } = query;
  const subject = JSON.stringify([name, rest]);
  const [held, hold] = useState<Reading<Reads[Name]> & { subject?: string }>({});
  useLayoutEffect(() => {
    let [isWanted, isStale, isBusy] = [true, false, false];
    const refresh = async () => {
      isStale = true;
      if (isBusy) return;
      isBusy = true;
      while (isStale && isWanted) {
        isStale = false;
        const reply = await read(name, query);
        if (isWanted) hold((old) => ({ subject, data: old.subject === subject ? old.data : undefined, ...reply }));
      }
      isBusy = false;
    };
    refresh();
    const stop = onRing(ring ? [ring, "ready"] : [], refresh);
    return () => {
      isWanted = false;
      stop();
    };
  }, [subject, limit, ring]);
  return held.subject === subject ? held : {};
}
