import type { Change } from "../../../model/change/change.ts";
import { short } from "../../../model/ids.ts";
import { claimOf, type Task } from "../../../model/task.ts";
import { taskState } from "../../../views/share/task.ts";
import type { Overview } from "../../reads/overview.ts";
import { versionOf } from "../../shown.ts";
import { useOverview } from "../client/overview.ts";
import { linkToId } from "../client/route.ts";
import { Ask, Opens } from "../parts/dialog.tsx";
import { Badge, Time, type Tone, Who } from "../parts/labels.tsx";
import { SubjectCard } from "../parts/subject.tsx";
import { Bullets, Term } from "../parts/terms.tsx";

export function TaskCard({ task }: { task: Task }) {
  return (
    <SubjectCard
      title={task.title}
      href={linkToId(task.id)}
      badge={<TaskBadge task={task} />}
      facts={<TaskFacts task={task} />}
    >
      <TaskTerms task={task} />
      <div class="actions">
        <TaskActions task={task} />
      </div>
    </SubjectCard>
  );
}

/** The open change that carries a task out. */
export function workOf({ changes }: Overview, { id, standing }: Task): Change | undefined {
  return changes.find((change) => change.forTask === id || ("work" in standing && standing.work === change.id));
}

const tones: Record<string, Tone> = { claimed: "busy", blocked: "bad", "awaiting-acceptance": "good", done: "good" };

export function TaskBadge({ task }: { task: Task }) {
  const state = taskState(task);
  return <Badge tone={tones[state]}>task {state.replace("-", " ")}</Badge>;
}

export function TaskFacts({ task }: { task: Task }) {
  const { id, by, standing, after } = task;
  const holder = claimOf(task)?.by ?? ("by" in standing ? standing.by : undefined);
  const work = workOf(useOverview(), task);
  return (
    <p class="facts">
      <code>{id}</code>
      <span>
        {holder ? (claimOf(task) ? "held by" : "done by") : "filed by"} <Who name={holder ?? by} />
      </span>
      {work && (
        <span>
          in <a href={linkToId(work.id)}>{work.id}</a>
        </span>
      )}
      {after.map((earlier) => (
        <span key={earlier}>
          after <a href={linkToId(earlier)}>{earlier}</a>
        </span>
      ))}
    </p>
  );
}

export function TaskTerms({ task: { title, description, paths, example, ruledOut, blockers, notes } }: { task: Task }) {
  return (
    <dl class="report">
      <Term name="Task">{description !== title && <p class="prose">{description}</p>}</Term>
      <Term name="Paths">{paths.length > 0 && <code>{paths.join(", ")}</code>}</Term>
      <Term name="Example">{example && <code>{short(example)}</code>}</Term>
      <Term name="Ruled out">{ruledOut.length > 0 && <Bullets items={ruledOut} />}</Term>
      <Term name="Blocked">{blockers.length > 0 && <Bullets items={blockers.map(({ text }) => text)} />}</Term>
      <Term name="Notes">
        {notes.length > 0 &&
          notes.map(({ at, by, text }) => (
            <p key={at + text} class="prose">
              <Who name={by} />{" "}
              <small>
                <Time at={at} />
              </small>{" "}
              {text}
            </p>
          ))}
      </Term>
    </dl>
  );
}

export function TaskActions({ task }: { task: Task }) {
  const overview = useOverview();
  const { id, title, standing, blockers } = task;
  if (standing.state === "done" || standing.state === "dropped") return null;
  const work = workOf(overview, task);
  const isFinished = standing.state === "awaiting-acceptance";
  const refusal = isFinished ? "Send back" : "Drop";
  return (
    <>
      {work && (
        <a class={`button ${isFinished ? "primary" : ""}`} href={linkToId(work.id)}>
          See its change
        </a>
      )}
      {isFinished && !work && (
        <Opens label="Accept" look="primary">
          <Ask
            title={`Is ${id} done?`}
            confirm="Accept as done"
            command="accept"
            input={{ id, yes: true }}
            shown={versionOf(overview, id)}
          >
            <p>{title}</p>
          </Ask>
        </Opens>
      )}
      {blockers.length > 0 && (
        <Opens label="Unblock">
          <Ask
            title={`Remove the blockers of ${id}`}
            confirm="Unblock"
            command="task block"
            input={{ id, clear: true }}
          />
        </Opens>
      )}
      {standing.state === "claimed" && (
        <Opens label="Release">
          <Ask
            title={`Take ${id} from ${standing.claim.by}`}
            confirm="Release"
            command="task release"
            input={{ id }}
            fields={[{ name: "message", label: "Why" }]}
          />
        </Opens>
      )}
      <Opens label={refusal}>
        <Ask
          title={`${refusal}: ${title}`}
          confirm={refusal}
          look="danger"
          command="reject"
          input={{ id, yes: true }}
          fields={[{ name: "message", label: "Why" }]}
        >
          <p class="muted">
            {isFinished ? "It goes back on the board." : "It leaves the board."}
            {work?.forTask === id && ` ${work.id} is rejected with it.`}
          </p>
        </Ask>
      </Opens>
    </>
  );
}
