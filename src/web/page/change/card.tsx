import { type Change, isStuck, lastRound, writerOf } from "../../../model/change/change.ts";
import { blockersOf } from "../../../model/change/findings.ts";
import { phaseOf } from "../../../model/change/phase.ts";
import { headlineOf } from "../../../views/standing.ts";
import { useOverview } from "../client/overview.ts";
import { linkToId } from "../client/route.ts";
import { PhaseBadge, Who } from "../parts/labels.tsx";
import { SubjectCard } from "../parts/subject.tsx";
import { ChangeActions, isLeftIdle } from "./actions.tsx";
import { Dispute } from "./dispute.tsx";
import { ChangeFacts, FindingList, RoundFacts, Sensitive } from "./summary.tsx";

export function ChangeCard({ change }: { change: Change }) {
  const round = lastRound(change);
  const disputes = disputesOf(change);
  const isIdle = isLeftIdle(useOverview(), change);
  const isApproved = phaseOf(change) === "approved";
  const remaining = change.findings.filter(
    (finding) => (finding.state === "open" || finding.state === "waived") && !disputes.includes(finding),
  );
  return (
    <SubjectCard
      title={change.title}
      href={linkToId(change.id)}
      badge={<PhaseBadge change={change} />}
      facts={<ChangeFacts change={change} />}
    >
      {!isApproved && (
        <p>
          {headlineOf(change)}
          {isIdle && `. The run has ended; ${writerOf(change)} goes on when you resume it.`}
        </p>
      )}
      {change.hold?.text.includes("\n") && <pre class="output">{change.hold.text}</pre>}
      {disputes.map((finding) => (
        <Dispute key={finding.id} change={change} finding={finding} />
      ))}
      {disputes.length === 0 && <RoundFacts change={change} />}
      {isApproved &&
        round?.verdicts.map(({ id, by, summary }) => (
          <p key={id} class="prose quoted">
            <Who name={by} /> {summary}
          </p>
        ))}
      <Sensitive paths={round?.verdicts.at(-1)?.sensitive ?? []} />
      <FindingList change={change} findings={remaining} />
      <div class="actions">
        <ChangeActions change={change} />
        {round && (
          <a class="onward" href={linkToId(change.id)}>
            See the diff
          </a>
        )}
      </div>
    </SubjectCard>
  );
}

/** The first ruling ends a stall. The other findings of that round stay here, so that the person can rule on each. */
export function disputesOf(change: Change) {
  const isBeingRuled =
    phaseOf(change) === "changes-requested" &&
    change.findings.some(({ thread }) =>
      thread.some(({ says, round }) => says === "ruled" && round === change.rounds.length),
    );
  return blockersOf(change).filter(({ ruling }) => isStuck(change) || (isBeingRuled && !ruling));
}
