import { type Change, isStuck, lastRound, writerOf } from "../../../model/change/change.ts";
import { awaitedBy, phaseOf } from "../../../model/change/phase.ts";
import { PERSON } from "../../../model/config.ts";
import { short } from "../../../model/ids.ts";
import type { Overview } from "../../reads/overview.ts";
import { versionOf } from "../../shown.ts";
import { useOverview } from "../client/overview.ts";
import { Ask, type Field, Opens } from "../parts/dialog.tsx";
import { Accept } from "./accept.tsx";

/** Its run has ended with work left, which only `resume` takes up. */
export function isLeftIdle({ idle }: Overview, change: Change): boolean {
  return idle.includes(change.id) && phaseOf(change) === "changes-requested";
}

/** What the person can do with a change as it stands. */
export function ChangeActions({ change }: { change: Change }) {
  const overview = useOverview();
  const { id, hold, outcome } = change;
  const phase = phaseOf(change);
  const commit = lastRound(change)?.commit;
  const shown = versionOf(overview, id);
  const title = <p class="prose">{change.title}</p>;
  const reopen = (label: string) => (
    <Opens label={label}>
      <Ask
        title={outcome ? `Reopen ${id}` : `Send ${id} back`}
        confirm={label}
        command="reopen"
        input={{ id }}
        fields={[{ name: "report", label: "What is still wrong?", required: true }]}
      >
        <p>
          {outcome
            ? "What has landed stays. Your report opens a new change that mends it."
            : `Your report becomes a blocking finding for ${writerOf(change)}.`}
        </p>
      </Ask>
    </Opens>
  );
  if (outcome) return outcome.type === "landed" ? reopen("Reopen") : null;

  const verdict = (label: string, status: string) => (
    <Opens label={label} look={status === "approve" ? "primary" : ""}>
      <Ask
        title={`Your verdict on ${short(commit ?? "")}`}
        confirm={label}
        command="verdict"
        input={{ id, status, commit }}
        shown={shown}
        fields={[{ name: "message", label: "Your reasons", required: status !== "approve" }]}
      >
        {title}
      </Ask>
    </Opens>
  );
  const isYours = phase === "in-review" && awaitedBy(change).includes(PERSON);
  const terms: Field[] = [{ name: "message", label: "A direction that binds both agents", required: isStuck(change) }];
  if (hold?.reason === "budget")
    terms.unshift({ name: "budget", label: "The new budget (500k, 5usd)", required: true, oneLine: true });
  return (
    <>
      {phase === "approved" && (
        <Opens label="Accept" look="primary">
          <Accept change={change} shown={shown} />
        </Opens>
      )}
      {phase === "approved" && reopen("Send back")}
      {isYours && verdict("Approve", "approve")}
      {isYours && verdict("Request changes", "request-changes")}
      {(hold || isLeftIdle(overview, change)) && (
        <Opens label={isStuck(change) ? "Direct and resume" : "Resume"} look={isStuck(change) ? "" : "primary"}>
          <Ask title={`Go on with ${id}`} confirm="Resume" command="resume" input={{ id }} fields={terms}>
            {title}
          </Ask>
        </Opens>
      )}
      {phase === "needs-person" && commit && (
        <Opens label="Accept anyway">
          <Accept change={change} shown={shown} />
        </Opens>
      )}
      {change.attempts.length > 0 && (
        <Opens label="Stop">
          <Ask title={`Stop ${id}`} confirm="Stop" command="stop" input={{ id }}>
            <p>The running turn ends. Nothing is lost, and you can resume.</p>
          </Ask>
        </Opens>
      )}
      <Reject id={id} title={change.title} note="It closes without landing. Its commits are kept under a rescue ref." />
    </>
  );
}

export function Reject({ id, title, note }: { id: string; title: string; note: string }) {
  return (
    <Opens label="Reject">
      <Ask
        title={`Reject ${id}`}
        confirm="Reject"
        look="danger"
        command="reject"
        input={{ id, yes: true }}
        fields={[{ name: "message", label: "Why" }]}
      >
        <p class="prose">{title}</p>
        <p class="muted">{note}</p>
      </Ask>
    </Opens>
  );
}
