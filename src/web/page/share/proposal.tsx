import type { EventOf } from "../../../model/events/event.ts";
import { versionOf } from "../../shown.ts";
import { Reject } from "../change/actions.tsx";
import { useOverview } from "../client/overview.ts";
import { Ask, Opens } from "../parts/dialog.tsx";
import { Badge, reveal, Who } from "../parts/labels.tsx";
import { SubjectCard } from "../parts/subject.tsx";
import { Term } from "../parts/terms.tsx";

export function ProposalCard({ proposal }: { proposal: EventOf<"proposed"> }) {
  const { id, by, name, role, cli, command, model, text } = proposal;
  const title = `Add ${name} as a ${role}`;
  const terms = (
    <dl class="report">
      <Term name="Why">{text && <p class="prose">{text}</p>}</Term>
      <Term name="Runs">
        <code class="prose">{command ? reveal(JSON.stringify(command)) : `the ${cli} CLI`}</code>
      </Term>
      <Term name="Model">{model && <code>{reveal(model)}</code>}</Term>
    </dl>
  );
  return (
    <SubjectCard
      title={title}
      badge={<Badge tone="busy">proposed helper</Badge>}
      facts={
        <p class="facts">
          <code>{id}</code>
          <span>
            from <Who name={by} />
          </span>
        </p>
      }
    >
      {terms}
      <div class="actions">
        <Opens label="Approve" look="primary">
          <Ask
            title={`${title}?`}
            confirm="Add the agent"
            command="accept"
            input={{ id, yes: true }}
            shown={versionOf(useOverview(), id)}
          >
            {terms}
            <p class="callout warn">It goes into your config, and its command will run on this machine.</p>
          </Ask>
        </Opens>
        <Reject id={id} title={title} note="Nothing is added or run." />
      </div>
    </SubjectCard>
  );
}
