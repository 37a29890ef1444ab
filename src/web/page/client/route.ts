import { useEffect, useState } from "preact/hooks";
import { queryText } from "./api.ts";

/** All that a view shows follows from the address, so a reload or a link brings it back. */
export interface Route {
  view: string;
  id?: string;
  query: Record<string, string | undefined>;
}

export function useRoute(): Route {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const update = () => setHash(location.hash);
    addEventListener("hashchange", update);
    update();
    return () => removeEventListener("hashchange", update);
  }, []);
  const [path = "", query] = hash.split("?");
  const [, view = "", id] = path.split("/");
  return { view, id, query: Object.fromEntries(new URLSearchParams(query)) };
}

export function linkTo(path: string, query: Record<string, string | number | undefined> = {}): string {
  return `#/${path}?${queryText(query)}`.replace(/\?$/, "");
}

/** The view of a change, a task or a plan. */
export function linkToId(id: string, query?: Record<string, string | number | undefined>): string {
  return linkTo(`${id.startsWith("c-") ? "changes" : "board"}/${id}`, query);
}
