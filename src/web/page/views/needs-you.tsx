import type { VNode } from "preact";
import type { Change } from "../../../model/change/change.ts";
import { needsPerson } from "../../../views/standing.ts";
import type { Overview } from "../../reads/overview.ts";
import { isLeftIdle } from "../change/actions.tsx";
import { ChangeCard, disputesOf } from "../change/card.tsx";
import { useOverview } from "../client/overview.ts";
import { AtWork } from "../parts/activity.tsx";
import { Empty, WithCode } from "../parts/states.tsx";
import { PlanCard } from "../share/plan.tsx";
import { ProposalCard } from "../share/proposal.tsx";
import { TaskCard, workOf } from "../share/task.tsx";
import { ChangeRows } from "./changes.tsx";

export function NeedsYou() {
  const overview = useOverview();
  const needs = needsOf(overview);
  const others = overview.changes.filter((change) => !waitsForYou(overview, change));
  return (
    <div class="stack loose">
      <h1 class="unseen">Needs you</h1>
      {overview.warnings.map((warning) => (
        <div key={warning} class="callout warn">
          <WithCode text={warning} />
        </div>
      ))}
      {needs}
      {needs.length === 0 && (
        <Empty title="Nothing needs you">
          Stalls, approved changes, plans and proposed helpers appear here as they come.
          {others.length === 0 && (
            <>
              {" "}
              Start some work with <code>gitcollab open &lt;agent&gt;</code> or{" "}
              <code>gitcollab run "&lt;task&gt;"</code>.
            </>
          )}
        </Empty>
      )}
      {overview.running.length + others.length > 0 && (
        <section class="stack">
          <h2>Meanwhile</h2>
          {overview.running.map((running) => (
            <div key={running.id} class="card">
              <AtWork running={running} isLinked />
            </div>
          ))}
          <ChangeRows changes={others} />
        </section>
      )}
    </div>
  );
}

/** A card for each thing that waits for the person. */
export function needsOf(overview: Overview): VNode[] {
  const { changes, plans, tasks, proposals, idle } = overview;
  return [
    ...changes
      .filter((change) => waitsForYou(overview, change))
      .map((change) => <ChangeCard key={change.id} change={change} />),
    ...plans.filter(({ id, hold }) => hold || idle.includes(id)).map((plan) => <PlanCard key={plan.id} plan={plan} />),
    // Where a change carries a task out, to land that change is to accept the task.
    ...tasks
      .filter((task) => task.standing.state === "awaiting-acceptance" && !workOf(overview, task))
      .map((task) => <TaskCard key={task.id} task={task} />),
    ...proposals.map((proposal) => <ProposalCard key={proposal.id} proposal={proposal} />),
  ];
}

function waitsForYou(overview: Overview, change: Change): boolean {
  return needsPerson(change) || isLeftIdle(overview, change) || disputesOf(change).length > 0;
}
