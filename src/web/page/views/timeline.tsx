import type { ComponentChildren } from "preact";
import { PERSON, SYSTEM } from "../../../model/config.ts";
import { subjectOf } from "../../../model/events/describe.ts";
import type { Entry } from "../../../model/events/event.ts";
import { storyCollector } from "../../../model/story.ts";
import type { Overview } from "../../reads/overview.ts";
import { useOverview } from "../client/overview.ts";
import { linkToId, type Route } from "../client/route.ts";
import { useRead } from "../client/use-read.ts";
import { AtWork } from "../parts/activity.tsx";
import { Badge, nameOf, Time, useHue, Who } from "../parts/labels.tsx";
import { Empty, limitOf, Older, Pending } from "../parts/states.tsx";
import { Turn } from "../parts/turn.tsx";
import { aboutOf, debateOf, isShown, type Moment, momentOf, type Subject } from "./moments.ts";

export function Timeline(route: Route) {
  const overview = useOverview();
  const hueOf = useHue();
  const limit = limitOf(route, 100);
  const { data: entries, problem } = useRead("timeline", { limit }, "journal");
  if (!entries) return <Pending problem={problem} />;
  const subjects = subjectsIn(entries, overview);
  const lost = lostAmong(entries);
  const rows = entries
    .filter((entry) => isShown(entry) && !overview.running.some(({ id }) => id === entry.id))
    .map((entry) => {
      const subject = subjects.get(subjectOf(entry) ?? "");
      const moment = momentOf(entry, subject);
      const why = lost[entry.id ?? ""];
      const ignored: Moment = { from: moment.from, words: `${moment.words}, which did not apply`, detail: why };
      return { entry, subject, moment: why ? ignored : moment };
    })
    .reverse();
  const named = rows.flatMap(({ moment }) => [moment.from, ...(moment.to ?? [])]);
  const agents = [...overview.agents.map(({ name }) => name), ...named].filter((name) => name !== SYSTEM);
  const lanes = [...new Set([PERSON, ...agents, SYSTEM])];
  return (
    <div class="stack">
      <h1 class="unseen">Timeline</h1>
      {entries.length === 0 ? (
        <Empty title="Nothing has happened yet">Handoffs, verdicts and messages appear here as they happen.</Empty>
      ) : (
        <div class="card flush timeline" style={{ "--lanes": lanes.length }}>
          <div class="lane-names" aria-hidden="true">
            {lanes.map((name) => (
              <span key={name} class={hueOf(name)} title={nameOf(name)}>
                {nameOf(name)}
              </span>
            ))}
          </div>
          <ol>
            {overview.running.map((running) => (
              <Row key={running.id} lanes={lanes} moment={{ from: running.agent }} look="running">
                <AtWork running={running} isLinked />
              </Row>
            ))}
            {rows.map(({ entry, subject, moment }, at) => (
              <Row key={entry.id ?? at} lanes={lanes} moment={moment} look={moment.isTurn ? "minor" : ""}>
                <Told entry={entry} subject={subject} moment={moment} />
              </Row>
            ))}
          </ol>
        </div>
      )}
      <Older route={route} shown={entries.length} limit={limit} />
    </div>
  );
}

interface RowProps {
  lanes: string[];
  moment: Pick<Moment, "from" | "to">;
  look: string;
  children: ComponentChildren;
}

function Row({ lanes, moment: { from, to = [] }, look, children }: RowProps) {
  const start = lanes.indexOf(from);
  const ends = [...new Set(to)].map((name) => lanes.indexOf(name)).filter((end) => end !== start);
  return (
    <li class={look} tabIndex={-1} data-step>
      <div class={`lanes ${useHue()(from)}`} aria-hidden="true">
        {ends.map((end) => (
          <i
            key={end}
            class={`arrow ${end > start ? "right" : "left"}`}
            style={{ "--at": Math.min(start, end), "--span": Math.abs(end - start) }}
          />
        ))}
        <i class="dot" style={{ "--at": start }} />
      </div>
      <div class="told">{children}</div>
    </li>
  );
}

function Told({ entry, subject, moment }: { entry: Entry; subject?: Subject; moment: Moment }) {
  const { from, to = [], words, tone, detail } = moment;
  if (moment.isTurn && entry.id) return <Turn id={entry.id} label={`${nameOf(from)}'s ${words}`} />;
  const told = subject?.title ? detail?.replace(`${subject.title}\n`, "") : detail;
  const round = entry.type === "handoff" || entry.type === "verdict" ? entry.round : undefined;
  return (
    <>
      <p>
        <span>
          <Who name={from} /> {to.length > 0 && <span class="unseen">to {to.map(nameOf).join(" and ")}: </span>}
          {tone ? <Badge tone={tone}>{words}</Badge> : words}{" "}
          {subject && <a href={linkToId(subject.id, { round })}>{subject.title ?? subject.id}</a>}
        </span>
        <small>{entry.at && <Time at={entry.at} />}</small>
      </p>
      {told && told !== subject?.title && <p class="detail clipped">{told}</p>}
    </>
  );
}

function subjectsIn(entries: Entry[], { changes, tasks, plans }: Overview): Map<string, Subject> {
  const subjects = new Map<string, Subject>();
  for (const subject of [
    ...changes,
    ...tasks,
    ...plans.map(debateOf),
    ...entries.flatMap((entry) => aboutOf(entry) ?? []),
  ]) {
    subjects.set(subject.id, { ...subjects.get(subject.id), ...subject });
  }
  return subjects;
}

/** After a sync, the journal can hold an event that lost a race. Only a story that begins among the entries tells. */
function lostAmong(entries: Entry[]): Record<string, string> {
  const stories = entries.toReversed().map(storyCollector());
  return Object.assign({}, ...stories.map((story) => story && "lost" in story && story.lost));
}
