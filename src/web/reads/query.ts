import { usageError } from "../../system/errors.ts";
import type { Query } from "./reads.ts";

const shapes = {
  id: /^[a-z0-9][a-z0-9-]{0,63}$/,
  commit: /^([0-9a-f]{40}|[0-9a-f]{64})$/,
  number: /^\d{1,9}$/,
  text: /^[^\0\n]{1,1000}$/,
};

/** One value of a request. It goes on to git or into a path, so it has that shape or is refused. */
export function take(query: Query, name: string, shape: keyof typeof shapes): string {
  const value = query[name] ?? "";
  if (!shapes[shape].test(value)) throw usageError(`${name} is no valid ${shape}`);
  return value;
}

export function takeLimit(query: Query): number {
  return Math.max(1, Number(take(query, "limit", "number")));
}
