import type { Plan } from "../../../model/plan.ts";
import type { Task } from "../../../model/task.ts";
import { useOverview } from "../client/overview.ts";
import { linkTo, linkToId, type Route } from "../client/route.ts";
import { useRead } from "../client/use-read.ts";
import { Ask, Opens } from "../parts/dialog.tsx";
import { Empty, limitOf, Older, Pending } from "../parts/states.tsx";
import { PlanBadge, PlanFacts } from "../share/plan.tsx";
import { TaskBadge, TaskFacts } from "../share/task.tsx";

const columns = { open: "To do", claimed: "In progress", "awaiting-acceptance": "Awaiting acceptance" };

export function Board(route: Route) {
  const { tasks, plans } = useOverview();
  const limit = limitOf(route, 0);
  return (
    <div class="stack loose">
      <header class="heading">
        <h1>Board</h1>
        <Opens label="Add a task">
          <Ask
            title="Add a task"
            confirm="Add"
            command="task add"
            input={{}}
            fields={[
              { name: "description", label: "What is to be done, for someone who knows nothing else", required: true },
              { name: "paths", label: "Files, folders or globs that its holder owns", oneLine: true },
              { name: "ruledOut", label: "An approach that was ruled out", oneLine: true },
            ]}
          />
        </Opens>
      </header>
      {tasks.length === 0 ? (
        <Empty title="No task is open">
          Any builder can claim a task that you add, and <code>gitcollab run --board</code> works through them.
        </Empty>
      ) : (
        <div class="board">
          {Object.entries(columns).map(([state, title]) => (
            <Column key={state} title={title} tasks={tasks.filter(({ standing }) => standing.state === state)} />
          ))}
        </div>
      )}
      {plans.length > 0 && <Rows title="Plans" items={plans} />}
      {limit > 0 ? (
        <Finished route={route} limit={limit} />
      ) : (
        <a class="older" href={linkTo("board", { limit: 20 })}>
          Show closed tasks and plans
        </a>
      )}
    </div>
  );
}

function Column({ title, tasks }: { title: string; tasks: Task[] }) {
  return (
    <section class="stack">
      <h2>
        {title} <small>{tasks.length}</small>
      </h2>
      {tasks.map((task) => (
        <article key={task.id} class="card stack tight">
          <a class="title" href={linkToId(task.id)} data-step>
            {task.title}
          </a>
          <TaskFacts task={task} />
          {task.blockers[0] ? (
            <p class="clipped">
              <span class="bad">Blocked:</span> {task.blockers[0].text}
            </p>
          ) : (
            task.notes.length > 0 && <p class="muted clipped">{task.notes.at(-1)?.text}</p>
          )}
        </article>
      ))}
    </section>
  );
}

function Finished({ route, limit }: { route: Route; limit: number }) {
  const { data, problem } = useRead("finished", { limit }, "journal");
  if (!data) return <Pending problem={problem} />;
  if (data.length === 0) return <p class="muted older">No task or plan has closed yet.</p>;
  return (
    <>
      <Rows title="Closed" items={data.map((story) => (story.kind === "task" ? story.task : story.plan))} />
      <Older route={route} shown={data.length} limit={limit} />
    </>
  );
}

function Rows({ title, items }: { title: string; items: (Task | Plan)[] }) {
  return (
    <section class="stack">
      <h2>{title}</h2>
      <ul class="card flush rows">
        {items.map((item) => (
          <li key={item.id}>
            <div>
              <a class="title" href={linkToId(item.id)} data-step>
                {item.title}
              </a>
              {"goal" in item ? <PlanFacts plan={item} /> : <TaskFacts task={item} />}
            </div>
            {"goal" in item ? <PlanBadge plan={item} /> : <TaskBadge task={item} />}
          </li>
        ))}
      </ul>
    </section>
  );
}
