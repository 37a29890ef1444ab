import type { Story } from "../../../model/story.ts";
import { clip } from "../../../model/text.ts";
import { linkToId, type Route } from "../client/route.ts";
import { useRead } from "../client/use-read.ts";
import { PhaseBadge, Time, Who } from "../parts/labels.tsx";
import { Empty, limitOf, Older, Pending } from "../parts/states.tsx";
import { aboutOf, momentOf } from "./moments.ts";

const MAX_HITS = 3;
const MARGIN = 80;

export function Search(route: Route) {
  const text = route.query.text ?? "";
  const limit = limitOf(route, 25);
  const { data: stories, problem } = useRead("search", { text, limit });
  return (
    <div class="stack">
      <h1>Results for “{text}”</h1>
      {!stories && <Pending problem={problem} />}
      {stories?.length === 0 && (
        <Empty title="Nothing matches">
          Search looks for this exact text in changes, findings, tasks, plans, messages and decisions.
        </Empty>
      )}
      {stories && stories.length > 0 && (
        <ul class="card flush rows">
          {stories.map((story) => (
            <Result key={story.entries[0]?.id} story={story} text={text} />
          ))}
        </ul>
      )}
      <Older route={route} shown={stories?.length ?? 0} limit={limit} />
    </div>
  );
}

function Result({ story, text }: { story: Story; text: string }) {
  const [first] = story.entries;
  if (!first) return null;
  const subject = aboutOf(first);
  const hits = [...new Set(textsIn(story.entries))].filter(
    (each) => each.toLowerCase().includes(text.toLowerCase()) && each !== subject?.title,
  );
  return (
    <li>
      <div class="stack tight">
        {subject ? (
          <a class="title" href={linkToId(subject.id)} data-step>
            {subject.title ?? subject.id}
          </a>
        ) : (
          <p tabIndex={-1} data-step>
            {first.by && <Who name={first.by} />} <small>{momentOf(first).words}</small>
          </p>
        )}
        {hits.slice(0, MAX_HITS).map((hit) => (
          <Hit key={hit} hit={hit} text={text} />
        ))}
      </div>
      {story.kind === "change" && <PhaseBadge change={story.change} />}
      <small>{first.at && <Time at={first.at} />}</small>
    </li>
  );
}

function Hit({ hit, text }: { hit: string; text: string }) {
  const start = hit.toLowerCase().indexOf(text.toLowerCase());
  const end = start + text.length;
  return (
    <p class="hit">
      {start > MARGIN && "…"}
      {hit.slice(Math.max(0, start - MARGIN), start)}
      <mark>{hit.slice(start, end)}</mark>
      {clip(hit.slice(end), 2 * MARGIN)}
    </p>
  );
}

function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value ? Object.values(value).flatMap(textsIn) : [];
}
