import type { Ring } from "../../http/backend.ts";
import { request } from "./api.ts";

/** After `ready`, anything may have changed. After `lost`, nothing more will ring. */
export type Signal = Ring | "ready" | "lost";

const rings = new EventTarget();

/** A browser opens only six connections to a server, so one tab holds the stream and tells the others. */
export function listenForRings(): void {
  const tabs = new BroadcastChannel("rings");
  const ring = (signal: string) => rings.dispatchEvent(new Event(signal));
  tabs.onmessage = ({ data }) => ring(data);
  const ringAll = (signal: string) => {
    ring(signal);
    tabs.postMessage(signal);
  };
  navigator.locks.request("rings", async () => {
    // A stream also breaks when the machine sleeps or changes networks, so one that had worked is opened again.
    while (await follow(ringAll));
    ringAll("lost");
  });
  // Plain git rings no bell, and the person comes back from using it.
  addEventListener("focus", () => ring("journal"));
}

export function onRing(signals: Signal[], listener: (signal: Signal) => void): () => void {
  const stop = new AbortController();
  for (const signal of signals) rings.addEventListener(signal, () => listener(signal), { signal: stop.signal });
  return () => stop.abort();
}

/** Not an EventSource, which cannot send the secret in a header. */
async function follow(ring: (signal: string) => void): Promise<boolean> {
  let hasWorked = false;
  try {
    const response = await request("rings");
    const reader = response.ok ? response.body?.pipeThrough(new TextDecoderStream()).getReader() : undefined;
    for (let rest = ""; reader; ) {
      const { value, done } = await reader.read();
      if (done) break;
      hasWorked = true;
      const messages = (rest + value).split("\n\n");
      rest = messages.pop() ?? "";
      for (const message of messages) ring(message.replace("data: ", ""));
    }
  } catch {
    // The same as its end.
  }
  return hasWorked;
}
