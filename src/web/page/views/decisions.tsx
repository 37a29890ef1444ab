import { useOverview } from "../client/overview.ts";
import { linkToId } from "../client/route.ts";
import { Ask, type Field, Opens } from "../parts/dialog.tsx";
import { Time, Who } from "../parts/labels.tsx";
import { Empty } from "../parts/states.tsx";

const fields: Field[] = [
  { name: "text", label: "The decision", required: true },
  { name: "reason", label: "Why", oneLine: true },
  { name: "ruledOut", label: "What was ruled out", oneLine: true },
  { name: "paths", label: "Files, folders or globs that it is about", oneLine: true },
];

export function Decisions() {
  const decisions = useOverview().decisions.toReversed();
  return (
    <div class="stack column">
      <header class="heading">
        <h1>Decisions</h1>
        <Opens label="Record a decision">
          <Ask title="Record a decision" confirm="Record" command="decide" input={{}} fields={fields} />
        </Opens>
      </header>
      {decisions.length === 0 ? (
        <Empty title="Nothing has been decided">
          Your rulings, the plans that you approve and what you record here go into the agents' later prompts, as
          advice.
        </Empty>
      ) : (
        <ul class="card flush rows">
          {decisions.map(({ id, at, by, text, paths, source }) => (
            <li key={id} tabIndex={-1} data-step>
              <div class="stack tight">
                <p>{text}</p>
                <p class="facts">
                  <Who name={by} />
                  <Time at={at} />
                  {paths.length > 0 && <code>{paths.join(", ")}</code>}
                  {source && <a href={linkToId(source)}>{source}</a>}
                </p>
              </div>
              <Opens label="Supersede" look="chip">
                <Ask
                  title="Supersede a decision"
                  confirm="Record"
                  command="decide"
                  input={{ supersedes: id }}
                  fields={fields}
                >
                  <p class="quoted muted">{text}</p>
                </Ask>
              </Opens>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
