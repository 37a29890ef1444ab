import type { ComponentChildren } from "preact";
import type { Problem } from "../../http/backend.ts";
import { linkTo, type Route } from "../client/route.ts";

export function Empty({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <div class="empty">
      <h2>{title}</h2>
      <p>{children}</p>
    </div>
  );
}

export function Trouble({ problem: { error, hint } }: { problem: Problem }) {
  return (
    <div class="callout bad" role="alert">
      <strong class="prose">{error}</strong>
      {hint && <WithCode text={hint} />}
    </div>
  );
}

/** One of gitcollab's own sentences, whose backticks mark what to type. */
export function WithCode({ text }: { text: string }) {
  return <p>{text.split("`").map((part, at) => (at % 2 ? <code key={at}>{part}</code> : part))}</p>;
}

/** In place of data that has not come. */
export function Pending({ problem }: { problem?: Problem }) {
  return problem ? <Trouble problem={problem} /> : <p class="loading">Loading…</p>;
}

/** How many to show, which the address keeps. */
export function limitOf({ query }: Route, first: number): number {
  return Number(query.limit) > 0 ? Number(query.limit) : first;
}

export function Older({ route, shown, limit }: { route: Route; shown: number; limit: number }) {
  if (shown < limit) return null;
  return (
    <a class="button older" href={linkTo(route.view, { ...route.query, limit: limit * 2 })}>
      Show older
    </a>
  );
}
