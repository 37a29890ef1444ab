import type { PlanEvent } from "../../../model/events/plan.ts";
import type { Plan } from "../../../model/plan.ts";
import type { Task } from "../../../model/task.ts";
import { usageText } from "../../../views/format.ts";
import { useOverview } from "../client/overview.ts";
import { useRead } from "../client/use-read.ts";
import { AtWorkOn } from "../parts/activity.tsx";
import { Badge } from "../parts/labels.tsx";
import { Speech } from "../parts/speech.tsx";
import { Pending } from "../parts/states.tsx";
import { SubjectHeading } from "../parts/subject.tsx";
import { Bullets } from "../parts/terms.tsx";
import { Turn } from "../parts/turn.tsx";
import { Draft, PlanActions, PlanBadge, PlanFacts } from "./plan.tsx";
import { TaskActions, TaskBadge, TaskFacts, TaskTerms } from "./task.tsx";

/** One task or plan. While it is open the overview knows it best, with what other events did to it. */
export function SharedView({ id }: { id: string }) {
  const { tasks, plans } = useOverview();
  const { data: story, problem } = useRead("shared", { id }, "journal");
  if (!story) return <Pending problem={problem} />;
  if (story.kind === "task") return <TaskView task={tasks.find((task) => task.id === id) ?? story.task} />;
  const events = story.entries.filter((event) => !story.lost[event.id]);
  return <PlanView plan={plans.find((plan) => plan.id === id) ?? story.plan} events={events} />;
}

function TaskView({ task }: { task: Task }) {
  return (
    <div class="stack loose">
      <SubjectHeading title={task.title} badge={<TaskBadge task={task} />} facts={<TaskFacts task={task} />}>
        <TaskActions task={task} />
      </SubjectHeading>
      <div class="card">
        <TaskTerms task={task} />
      </div>
    </div>
  );
}

function PlanView({ plan, events }: { plan: Plan; events: PlanEvent[] }) {
  return (
    <div class="stack loose">
      <SubjectHeading
        title={plan.title}
        badge={<PlanBadge plan={plan} />}
        facts={<PlanFacts plan={plan} />}
        standing={plan.hold?.text}
      >
        <PlanActions plan={plan} />
      </SubjectHeading>
      {plan.draft && (
        <div class="card">
          <Draft draft={plan.draft} built={plan.built} />
        </div>
      )}
      <section class="stack">
        <h2>Debate</h2>
        <ol class="card talk">
          {events.map((event) => (
            <Contribution key={event.id} event={event} />
          ))}
        </ol>
        <AtWorkOn id={plan.id} />
      </section>
    </div>
  );
}

function Contribution({ event }: { event: PlanEvent }) {
  if (event.type === "planned" || event.type === "interjected") {
    return <Speech {...event} text={event.type === "planned" ? event.goal : event.text} />;
  }
  if (event.type !== "drafted" && event.type !== "challenged") return null;
  const stance =
    event.type === "drafted" ? (
      <Badge>drafts</Badge>
    ) : (
      <Badge tone={event.agrees ? "good" : "warn"}>{event.agrees ? "agrees" : "objects"}</Badge>
    );
  return (
    <Speech {...event} label={stance}>
      {event.type === "challenged" ? (
        event.objections.length > 0 && <Bullets items={event.objections} />
      ) : (
        <details>
          <summary>This draft</summary>
          <Draft draft={event.draft} />
        </details>
      )}
      <Turn id={event.turn} label={`What it read and ran (${usageText(event.usage)})`} />
    </Speech>
  );
}
