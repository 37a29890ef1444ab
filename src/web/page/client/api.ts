import type { Problem } from "../../http/backend.ts";
import type { Job } from "../../jobs.ts";
import type { reads } from "../../reads/reads.ts";

export type Reads = { [Name in keyof typeof reads]: Awaited<ReturnType<(typeof reads)[Name]>> } & { jobs: Job[] };
export type Reply<T> = { data: T; problem?: undefined } | { data?: undefined; problem: Problem };
export type Query = Record<string, string | number>;

export const unreachable: Problem = {
  error: "gitcollab ui has ended",
  hint: "run `gitcollab ui` again, and open its new address",
};

/** Trades the address's key for the secret, and takes it out of the address, so that a copied link holds none. */
export async function enter(): Promise<void> {
  const keyOf = () => /^#key=([\w-]+)$/.exec(location.hash)?.[1];
  addEventListener("hashchange", () => keyOf() && location.reload());
  const key = keyOf();
  if (!key) return;
  history.replaceState(null, "", "#/");
  const { data } = await replyOf<{ secret: string }>(request("enter", {}, key));
  // Storage belongs to one port, so new tabs share it and other local servers do not.
  if (data) localStorage.setItem("secret", data.secret);
}

export function read<Name extends keyof Reads>(name: Name, query: Query = {}): Promise<Reply<Reads[Name]>> {
  return replyOf(request(`${name}?${queryText(query)}`));
}

export function startJob(command: string, input: object, shown?: string): Promise<Reply<Job>> {
  return replyOf(request("jobs", { command, input, shown }));
}

export function request(path: string, body?: object, key = localStorage.getItem("secret")): Promise<Response> {
  return fetch(`/api/${path}`, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${key}` },
    body: JSON.stringify(body),
  });
}

export function queryText(query: Record<string, string | number | undefined>): string {
  const given = Object.entries(query).flatMap(([name, value]) => (value === undefined ? [] : [[name, `${value}`]]));
  return new URLSearchParams(given).toString();
}

async function replyOf<T>(pending: Promise<Response>): Promise<Reply<T>> {
  try {
    const response = await pending;
    const body = await response.json();
    return response.ok ? { data: body } : { problem: body };
  } catch {
    return { problem: unreachable };
  }
}
