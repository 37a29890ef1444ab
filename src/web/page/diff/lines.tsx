import { type ComponentChildren, Fragment } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useRead } from "../client/use-read.ts";
import { reveal } from "../parts/labels.tsx";
import { highlight, type Token } from "./highlight.ts";
import type { Row } from "./rows.ts";

/** What to put under lines of the new file, by their number. */
export type Notes = Map<number, ComponentChildren>;

const BLOCK_ROWS = 100;

/** However long, it draws only the blocks near the window. The rest wait as plain text, which the browser can search. */
export function Lines({ path, rows, notes }: { path: string; rows: Row[]; notes: Notes }) {
  const blocks = useMemo(
    () =>
      Array.from({ length: Math.ceil(rows.length / BLOCK_ROWS) }, (_, at) =>
        rows.slice(at * BLOCK_ROWS, (at + 1) * BLOCK_ROWS),
      ),
    [rows],
  );
  return (
    <div class="lines">
      {blocks.map((block, at) => (
        <Block key={at} path={path} rows={block} notes={notes} />
      ))}
    </div>
  );
}

/** The lines around one line of a commit's file. */
export function Excerpt({ commit, path, line }: { commit: string; path: string; line: number }) {
  const { data } = useRead("excerpt", { commit, path, line });
  if (!data?.lines.length) return null;
  const rows = data.lines.map(
    (text, at): Row => ({ kind: "same", text: text.replace(/\r$/, ""), after: data.first + at }),
  );
  return (
    <div class="lines excerpt">
      {draw(path, rows).map((row, at) => (
        <div key={at} class={rows[at]?.after === line ? "cited" : undefined}>
          {row}
        </div>
      ))}
    </div>
  );
}

function Block({ path, rows, notes }: { path: string; rows: Row[]; notes: Notes }) {
  const [isNear, setNear] = useState(false);
  const isDrawn = isNear || rows.some(({ after = 0 }) => notes.has(after));
  const waiting = useRef<HTMLPreElement>(null);
  useLayoutEffect(() => {
    const observer = new IntersectionObserver((seen) => seen.some((each) => each.isIntersecting) && setNear(true), {
      rootMargin: "1000px 0px",
    });
    if (waiting.current) observer.observe(waiting.current);
    return () => observer.disconnect();
  }, [isDrawn]);
  const content = useMemo(
    () => (isDrawn ? draw(path, rows) : rows.map(({ text }) => text).join("\n")),
    [isDrawn, path, rows],
  );
  if (typeof content === "string") {
    return (
      <pre ref={waiting} class="waiting" style={{ "--rows": rows.length }}>
        {content}
      </pre>
    );
  }
  return (
    <div>
      {content.map((row, at) => (
        <Fragment key={at}>
          {row}
          {notes.get(rows[at]?.after ?? 0)}
        </Fragment>
      ))}
    </div>
  );
}

/** Each side of each hunk is highlighted as a text of its own, since a string or a comment can span lines. */
function draw(path: string, rows: Row[]) {
  const tokens = new Map<Row, Token[] | undefined>();
  const hunks: Row[][] = [[]];
  for (const row of rows) row.kind === "gap" ? hunks.push([]) : hunks.at(-1)?.push(row);
  for (const hunk of hunks) {
    for (const side of hunk.some(({ kind }) => kind === "removed")
      ? (["before", "after"] as const)
      : (["after"] as const)) {
      const own = hunk.filter((row) => row[side] !== undefined);
      const lines = highlight(
        path,
        own.map(({ text }) => text),
      );
      for (const [at, row] of own.entries()) tokens.set(row, lines[at]);
    }
  }
  return rows.map((row, at) => (
    <div key={at} class={`line ${row.kind}`} data-before={row.before} data-after={row.after}>
      <code>
        {(tokens.get(row) ?? [{ text: row.text }]).map(({ text, scope }, index) =>
          scope ? (
            <span key={index} class={`token-${scope}`}>
              {reveal(text)}
            </span>
          ) : (
            reveal(text)
          ),
        )}
      </code>
    </div>
  ));
}
