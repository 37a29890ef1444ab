import { useRef } from "preact/hooks";
import { type Change, lastRound, type Round } from "../../../model/change/change.ts";
import { headlineOf } from "../../../views/standing.ts";
import { useOverview } from "../client/overview.ts";
import { linkToId, type Route } from "../client/route.ts";
import { useRead } from "../client/use-read.ts";
import { Files } from "../diff/files.tsx";
import { AtWorkOn } from "../parts/activity.tsx";
import { PhaseBadge } from "../parts/labels.tsx";
import { Empty, Pending } from "../parts/states.tsx";
import { SubjectHeading } from "../parts/subject.tsx";
import { ChangeActions } from "./actions.tsx";
import { FindingCard } from "./finding.tsx";
import { citationIn, usePlaces } from "./places.ts";
import { RoundReport, RoundTabs } from "./round.tsx";
import { ChangeFacts, FindingList } from "./summary.tsx";

export function ChangeView({ id, query }: Route & { id: string }) {
  const open = useOverview().changes.find((change) => change.id === id);
  return open ? <Detail change={open} query={query} /> : <Closed id={id} query={query} />;
}

function Closed({ id, query }: { id: string; query: Route["query"] }) {
  const { data, problem } = useRead("change", { id });
  return data ? <Detail change={data} query={query} /> : <Pending problem={problem} />;
}

function Detail({ change, query }: { change: Change; query: Route["query"] }) {
  const last = lastRound(change);
  // The diff never changes under the reader: a round that arrives is announced, not shown.
  const first = useRef<number | undefined>(undefined);
  first.current ??= last?.number;
  const round = change.rounds.find(({ number }) => number === Number(query.round ?? first.current)) ?? last;
  const failure = change.outcome || change.hold ? undefined : change.failures.at(-1);
  return (
    <div class="stack loose">
      <SubjectHeading
        title={change.title}
        badge={<PhaseBadge change={change} />}
        facts={<ChangeFacts change={change} />}
        standing={headlineOf(change)}
      >
        {round === last ? (
          <ChangeActions change={change} />
        ) : (
          <a class="button primary" href={linkToId(change.id, { round: last?.number })}>
            Go to the latest, round {last?.number}
          </a>
        )}
      </SubjectHeading>
      {failure && <p class="callout warn prose">The last attempt failed: {failure.error}</p>}
      {change.hold?.text.includes("\n") && <pre class="output">{change.hold.text}</pre>}
      <AtWorkOn id={change.id} />
      {((change.task && change.task !== change.title) || change.directions.length > 0) && (
        <details open={!round}>
          <summary>The task and your directions</summary>
          {[change.task, ...change.directions].map(
            (text, at) =>
              text && (
                <p key={at} class="prose quoted">
                  {text}
                </p>
              ),
          )}
        </details>
      )}
      {round ? <RoundDetail change={change} round={round} query={query} /> : <NoRound change={change} />}
    </div>
  );
}

function NoRound({ change }: { change: Change }) {
  return (
    <>
      <Empty title="Nothing has been handed off">The diff appears here with the first handoff.</Empty>
      {change.findings.map((finding) => (
        <FindingCard key={finding.id} placed={citationIn(change, finding)} />
      ))}
    </>
  );
}

function RoundDetail({ change, round, query }: { change: Change; round: Round; query: Route["query"] }) {
  const earlier = change.rounds.filter(({ number }) => number < round.number);
  const since = earlier.find(({ number }) => number === Number(query.since));
  const from = since?.commit ?? round.base;
  const findings = usePlaces(change, round);
  return (
    <>
      <section class="card flush">
        <RoundTabs change={change} shown={round} />
        <RoundReport change={change} round={round} />
      </section>
      {change.findings.length > 0 && (
        <section class="stack tight">
          <h2>Findings</h2>
          <FindingList change={change} findings={change.findings} />
        </section>
      )}
      <section class="stack tight">
        <div class="heading">
          <h2>Diff of round {round.number}</h2>
          {earlier.length > 0 && (
            <nav class="switch" aria-label="Compare with">
              {[undefined, ...earlier].map((other) => (
                <a
                  key={other?.number}
                  href={linkToId(change.id, { round: round.number, since: other?.number })}
                  aria-current={other === since}
                >
                  {other ? `Since round ${other.number}` : "Whole change"}
                </a>
              ))}
            </nav>
          )}
        </div>
        {since && since.base !== round.base && (
          <p class="callout busy">
            It was rebased between these rounds, so this includes what changed on {change.target}.
          </p>
        )}
        <Files key={from + round.commit} from={from} to={round.commit} findings={findings} sought={query.finding} />
      </section>
    </>
  );
}
