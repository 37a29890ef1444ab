import type { Finding, Remark } from "../../../model/change/change.ts";
import { isBlocking } from "../../../model/change/findings.ts";
import { SYSTEM } from "../../../model/config.ts";
import { fateText } from "../../../views/findings.ts";
import { Excerpt } from "../diff/lines.tsx";
import { Badge, reveal, Who } from "../parts/labels.tsx";
import type { Placed } from "./places.ts";
import { RulingForm } from "./ruling.tsx";

export function FindingCard({ placed, hasExcerpt }: { placed: Placed; hasExcerpt?: boolean }) {
  const { change, finding } = placed;
  return (
    <article id={finding.id} class={`finding ${isBlocking(finding) ? "blocks" : ""}`} tabIndex={-1} data-step>
      <FindingHead placed={placed} />
      {hasExcerpt && <Cited placed={placed} />}
      {finding.detail && <p class={finding.by === SYSTEM ? "output" : "prose"}>{finding.detail}</p>}
      <Thread remarks={finding.thread} />
      {finding.state === "open" && !change.outcome && (
        <details>
          <summary>Rule on it</summary>
          <RulingForm change={change} finding={finding} />
        </details>
      )}
    </article>
  );
}

export function FindingHead({ placed: { finding, file, line } }: { placed: Placed }) {
  return (
    <header>
      <h3>
        <Severity finding={finding} /> <bdi>{finding.title}</bdi>
      </h3>
      <p class="facts">
        {file && (
          <code>
            {reveal(file)}
            {line ? `:${line}` : ""}
          </code>
        )}
        {finding.missing && <span class="warn">cites a {finding.missing} that does not exist</span>}
        <span>
          <Who name={finding.by} /> in round {finding.round}
        </span>
        <span>{fateText(finding)}</span>
        <code>{finding.id}</code>
      </p>
    </header>
  );
}

export function Severity({ finding }: { finding: Finding }) {
  return <Badge tone={isBlocking(finding) ? "bad" : "calm"}>{finding.severity}</Badge>;
}

export function Cited({ placed: { commit, file, line } }: { placed: Placed }) {
  return commit && file && line ? <Excerpt commit={commit} path={file} line={line} /> : null;
}

export function Thread({ remarks }: { remarks: (Omit<Remark, "says"> & { says: string })[] }) {
  if (remarks.length === 0) return null;
  return (
    <ol class="thread">
      {remarks.map(({ by, round, says, text }, at) => (
        <li key={at}>
          <Who name={by} />{" "}
          <small>
            {says === "open" ? "still open" : says}, round {round}
          </small>
          {text && <p class="prose">{text}</p>}
        </li>
      ))}
    </ol>
  );
}
