import type { PlanDraft } from "../../../model/events/plan.ts";
import type { Plan } from "../../../model/plan.ts";
import { planState } from "../../../views/share/plan.ts";
import { versionOf } from "../../shown.ts";
import { Reject } from "../change/actions.tsx";
import { useOverview } from "../client/overview.ts";
import { linkToId } from "../client/route.ts";
import { Ask, Opens } from "../parts/dialog.tsx";
import { Badge, type Tone, Who } from "../parts/labels.tsx";
import { SubjectCard } from "../parts/subject.tsx";
import { Bullets, Term } from "../parts/terms.tsx";

export function PlanCard({ plan }: { plan: Plan }) {
  const { draft, challenge, hold } = plan;
  return (
    <SubjectCard
      title={plan.title}
      href={linkToId(plan.id)}
      badge={<PlanBadge plan={plan} />}
      facts={<PlanFacts plan={plan} />}
    >
      <p class="prose">{hold?.text ?? "Its run has ended with slices left to build."}</p>
      {draft && <Draft draft={draft} built={plan.built} />}
      {!plan.isApproved && challenge && !challenge.agrees && (
        <div class="callout warn">
          <Who name={plan.challenger} /> <small>still objects</small>
          <Bullets items={challenge.objections} />
        </div>
      )}
      <div class="actions">
        <PlanActions plan={plan} />
        <a class="onward" href={linkToId(plan.id)}>
          See the debate
        </a>
      </div>
    </SubjectCard>
  );
}

const tones: Record<ReturnType<typeof planState>, Tone> = {
  debating: "busy",
  "needs-person": "bad",
  halted: "warn",
  approved: "good",
  landed: "good",
  rejected: "calm",
};

export function PlanBadge({ plan }: { plan: Plan }) {
  const state = planState(plan);
  return <Badge tone={tones[state]}>{state === "needs-person" ? "plan needs you" : `plan ${state}`}</Badge>;
}

export function PlanFacts({ plan: { id, architect, challenger, target } }: { plan: Plan }) {
  return (
    <p class="facts">
      <code>{id}</code>
      <span>
        <Who name={architect} /> plans, <Who name={challenger} /> challenges
      </span>
      <span>
        for <code>{target}</code>
      </span>
    </p>
  );
}

export function Draft({ draft, built = [] }: { draft: PlanDraft; built?: Plan["built"] }) {
  return (
    <dl class="report">
      <Term name="Approach">
        <p class="prose">{draft.approach}</p>
      </Term>
      <Term name="Slices">
        <ol class="bullets">
          {draft.slices.map(({ title, description }, at) => (
            <li key={title} class="prose">
              <strong>{built[at] ? <a href={linkToId(built[at].change)}>{title}</a> : title}</strong>{" "}
              <span class="muted">{description}</span>
            </li>
          ))}
        </ol>
      </Term>
      <Term name="Files">{draft.files.length > 0 && <code>{draft.files.join(", ")}</code>}</Term>
      <Term name="Trade-offs">{draft.tradeoffs.length > 0 && <Bullets items={draft.tradeoffs} />}</Term>
      <Term name="Risks">{draft.risks.length > 0 && <Bullets items={draft.risks} />}</Term>
    </dl>
  );
}

export function PlanActions({ plan }: { plan: Plan }) {
  const overview = useOverview();
  const { id, title, draft, hold, isApproved } = plan;
  if (plan.outcome) return null;
  const isSettled = !hold || hold.reason === "agreed";
  return (
    <>
      {draft && hold && (
        <Opens label="Approve" look="primary">
          <Ask
            title={title}
            confirm="Approve and build"
            command="accept"
            input={{ id, yes: true }}
            shown={versionOf(overview, id)}
          >
            <Draft draft={draft} />
            <p>
              {plan.challenger} builds and {plan.architect} reviews{plan.swap && ", trading roles after each slice"}.
              Nothing lands until you accept it.
            </p>
            {!plan.swap && draft.slices.length > 1 && (
              <label class="check">
                <input type="checkbox" name="swap" /> Trade roles after each slice
              </label>
            )}
          </Ask>
        </Opens>
      )}
      {!isApproved && (
        <Opens label={isSettled ? "Give a direction" : "Let them go on"}>
          <Ask
            title={`Go on with ${id}`}
            confirm="Go on"
            command="resume"
            input={{ id }}
            fields={[{ name: "message", label: "A direction for both agents", required: isSettled }]}
          />
        </Opens>
      )}
      {overview.idle.includes(id) && (
        <Opens label="Resume" look="primary">
          <Ask title={`Build the rest of ${id}`} confirm="Resume" command="resume" input={{ id }} />
        </Opens>
      )}
      {!isApproved && !hold && (
        <Opens label="Halt">
          <Ask title={`Halt the debate of ${id}`} confirm="Halt" command="stop" input={{ id }} />
        </Opens>
      )}
      <Reject id={id} title={title} note="The plan closes, and its open slices are rejected with it." />
    </>
  );
}
