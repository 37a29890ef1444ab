import type { Change } from "../../../model/change/change.ts";
import { headlineOf } from "../../../views/standing.ts";
import { useOverview } from "../client/overview.ts";
import { linkToId, type Route } from "../client/route.ts";
import { useRead } from "../client/use-read.ts";
import { PhaseBadge, Time, Who } from "../parts/labels.tsx";
import { Empty, limitOf, Older, Pending } from "../parts/states.tsx";

export function Changes(route: Route) {
  const open = useOverview().changes.toReversed();
  const limit = limitOf(route, 20);
  const { data: closed, problem } = useRead("changes", { limit }, "journal");
  return (
    <div class="stack loose">
      <h1 class="unseen">Changes</h1>
      {open.length === 0 && closed?.length === 0 && (
        <Empty title="No change yet">
          One opens when an agent hands off its work, or with <code>gitcollab run "&lt;task&gt;"</code>.
        </Empty>
      )}
      {Object.entries({ Open: open, Closed: closed ?? [] }).map(
        ([title, changes]) =>
          changes.length > 0 && (
            <section key={title} class="stack">
              <h2>{title}</h2>
              <ChangeRows changes={changes} />
            </section>
          ),
      )}
      {closed ? <Older route={route} shown={closed.length} limit={limit} /> : <Pending problem={problem} />}
    </div>
  );
}

export function ChangeRows({ changes }: { changes: Change[] }) {
  if (changes.length === 0) return null;
  return (
    <ul class="card flush rows">
      {changes.map((change) => (
        <li key={change.id}>
          <div>
            <a class="title" href={linkToId(change.id)} data-step>
              {change.title}
            </a>
            <p class="facts">
              <code>{change.id}</code>
              <Who name={change.author} />
              <span>{headlineOf(change)}</span>
            </p>
          </div>
          <PhaseBadge change={change} />
          <small>
            <Time at={change.updatedAt} />
          </small>
        </li>
      ))}
    </ul>
  );
}
