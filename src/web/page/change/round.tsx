import type { Change, Round, Verdict } from "../../../model/change/change.ts";
import { proofOf, proofText } from "../../../model/change/proof.ts";
import type { CheckResult } from "../../../model/events/parts.ts";
import { short } from "../../../model/ids.ts";
import { durationText, usageText } from "../../../views/format.ts";
import { linkToId } from "../client/route.ts";
import { Badge, ProofBadge, StatusBadge, Time, Who } from "../parts/labels.tsx";
import { Turn } from "../parts/turn.tsx";

export function RoundTabs({ change, shown }: { change: Change; shown: Round }) {
  return (
    <nav class="rounds" aria-label="Rounds">
      {change.rounds.map((round) => {
        const { number, commit, at, verdicts, ended } = round;
        const worst = verdicts.find(({ status }) => status === "CHANGES_REQUESTED") ?? verdicts.at(-1);
        return (
          <a key={number} href={linkToId(change.id, { round: number })} aria-current={round === shown}>
            <strong>Round {number}</strong>
            {worst ? <StatusBadge status={worst.status} /> : <Badge>{ended ?? "no verdict"}</Badge>}
            <small>
              <code>{short(commit)}</code> <Time at={at} />
            </small>
          </a>
        );
      })}
    </nav>
  );
}

/** What the author meant, what the checks showed and what each reviewer said. */
export function RoundReport({ change, round }: { change: Change; round: Round }) {
  const proof = proofOf(round);
  return (
    <dl class="report">
      <dt>Handoff</dt>
      <dd>
        <p class="prose">{round.intent}</p>
        {round.ruledOut.map((text) => (
          <p key={text} class="prose">
            <small>Ruled out:</small> {text}
          </p>
        ))}
        {round.carries && <p class="muted">The same patch as {short(round.carries)}, whose verdicts carry over.</p>}
      </dd>
      <dt>Checks</dt>
      <dd>
        {round.checks?.map((check) => (
          <Check key={check.name} check={check} />
        ))}
        {!round.checks?.length && (
          <p class="muted">{round.hasChecks && !round.checks ? "Not run yet." : "None ran."}</p>
        )}
      </dd>
      {proof && (
        <>
          <dt>Proof</dt>
          <dd>
            <details>
              <summary>
                <ProofBadge proof={proof} /> {proofText(proof).replace(/^(not )?proved: /, "")}
              </summary>
              <pre class="output">{proof.output?.trim() || "No output was kept."}</pre>
            </details>
          </dd>
        </>
      )}
      <dt>Verdicts</dt>
      <dd>
        {round.verdicts.map((verdict) => (
          <VerdictReport key={verdict.id} verdict={verdict} />
        ))}
        {round.verdicts.length === 0 && <p class="muted">{round.ended || change.outcome ? "None." : "None yet."}</p>}
      </dd>
    </dl>
  );
}

function Check({ check }: { check: CheckResult }) {
  const { name, command, exitCode, output, durationMs, cached, failsOnBase } = check;
  return (
    <details open={exitCode !== 0}>
      <summary>
        <Badge tone={exitCode === 0 ? "good" : "bad"}>{exitCode === 0 ? "passes" : `exit ${exitCode}`}</Badge>{" "}
        <strong>{name}</strong> <code>{command}</code>{" "}
        <small>
          {cached ? "cached" : durationText(durationMs)}
          {failsOnBase && ", fails on the base too"}
        </small>
      </summary>
      <pre class="output">{output.trim() || "It printed nothing."}</pre>
    </details>
  );
}

function VerdictReport({ verdict: { by, status, stated, summary, usage, commands, attempt } }: { verdict: Verdict }) {
  const unseen = commands?.filter(({ seen }) => seen === false) ?? [];
  return (
    <div class="stack tight">
      <p>
        <Who name={by} /> <StatusBadge status={status} /> {usage && <small>{usageText(usage)}</small>}
      </p>
      <p class="prose">{summary}</p>
      {stated && <p class="muted">It stated {stated}, which its findings overrule.</p>}
      {unseen.length > 0 && (
        <p class="callout warn">
          It says that it ran <code>{unseen.map(({ command }) => command).join("; ")}</code>, which was not seen.
        </p>
      )}
      {attempt && usage && <Turn id={attempt} label="What it read and ran" />}
    </div>
  );
}
