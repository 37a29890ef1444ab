import { useMemo, useState } from "preact/hooks";
import type { FileDiff } from "../../../git/diff.ts";
import { isLockfile, isMinified } from "../../../model/change/files.ts";
import { FindingCard } from "../change/finding.tsx";
import type { Placed } from "../change/places.ts";
import { Badge, reveal, Stat } from "../parts/labels.tsx";
import { Lines, type Notes } from "./lines.tsx";
import { rowsOf } from "./rows.ts";

export function File({ file, findings, isSensitive }: { file: FileDiff; findings: Placed[]; isSensitive: boolean }) {
  const { path, from, status, patch, isBinary } = file;
  const isBulk = isLockfile(path) || isMinified(path) || status === "deleted";
  const [chosen, choose] = useState<boolean>();
  const isOpen = chosen ?? (!isBulk || findings.length > 0);
  const rows = useMemo(() => (isOpen && patch ? rowsOf(patch) : []), [isOpen, patch]);
  const atLines = findings.filter(({ line }) => line && rows.some(({ after }) => after === line));
  const cards = (some: Placed[], hasExcerpt: boolean) =>
    some.length > 0 && (
      <div class="in-diff">
        {some.map((placed) => (
          <FindingCard key={placed.finding.id} placed={placed} hasExcerpt={hasExcerpt} />
        ))}
      </div>
    );
  const notes: Notes = new Map(
    atLines.map(({ line = 0 }) => [
      line,
      cards(
        atLines.filter((other) => other.line === line),
        false,
      ),
    ]),
  );
  const mode = /\nnew (?:file )?mode (\d+)/.exec(patch ?? "")?.[1];
  return (
    <details class="file" open={isOpen} onToggle={({ currentTarget: { open } }) => open !== isOpen && choose(open)}>
      <summary data-step>
        <code class="path">
          {from && <>{reveal(from)} → </>}
          {reveal(path)}
        </code>
        {status !== "modified" && <Badge>{status === "retyped" ? "changed type" : status}</Badge>}
        {mode && (mode !== "100644" || status === "modified" || status === "renamed") && (
          <Badge>{modes[mode] ?? mode}</Badge>
        )}
        {isSensitive && <Badge tone="warn">steers checks or agents</Badge>}
        {isBinary ? <span class="stat">binary</span> : <Stat {...file} />}
      </summary>
      {cards(
        findings.filter((placed) => !atLines.includes(placed)),
        true,
      )}
      {rows.length > 0 ? <Lines path={path} rows={rows} notes={notes} /> : <p class="no-lines">{whyNoLines(file)}</p>}
    </details>
  );
}

const modes: Record<string, string> = {
  100644: "no longer executable",
  100755: "executable",
  120000: "symbolic link",
  160000: "submodule",
};

function whyNoLines({ patch, isBinary }: FileDiff): string {
  if (isBinary) return "A binary file.";
  return patch === undefined ? "The diff is too large to show this file. Use git diff." : "No line has changed.";
}
