import { type Change, type Finding, lastRound } from "../../../model/change/change.ts";
import { proofOf } from "../../../model/change/proof.ts";
import { short } from "../../../model/ids.ts";
import { fateText } from "../../../views/findings.ts";
import { spentText } from "../../../views/format.ts";
import { linkToId } from "../client/route.ts";
import { Badge, ProofBadge, reveal, Stat, StatusBadge, Who } from "../parts/labels.tsx";
import { Severity } from "./finding.tsx";
import { standsIn } from "./places.ts";

/** Who writes and who reviews, for which branch, and at what cost. */
export function ChangeFacts({ change }: { change: Change }) {
  const reviewers = [...change.reviewers, ...change.finalReviewers];
  const related = {
    "stacked on": lastRound(change)?.stackedOn,
    mends: change.reopens,
    "for task": change.forTask,
    "for plan": change.forPlan?.id,
  };
  return (
    <p class="facts">
      <code>{change.id}</code>
      <span class="names">
        <Who name={change.author} />
        {reviewers.length > 0 && <span>→</span>}
        {reviewers.map((name) => (
          <Who key={name} name={name} />
        ))}
      </span>
      <span>
        for <code>{change.target}</code>
      </span>
      {Object.entries(related).map(
        ([words, id]) =>
          id && (
            <span key={words}>
              {words} <a href={linkToId(id)}>{id}</a>
            </span>
          ),
      )}
      {change.spent.turns > 0 && <span>{spentText(change.spent)}</span>}
    </p>
  );
}

/** The last round in a line: its size, its checks and its verdicts. */
export function RoundFacts({ change }: { change: Change }) {
  const round = lastRound(change);
  if (!round) return null;
  const stat = round.verdicts.at(-1)?.stat;
  const proof = proofOf(round);
  const failed = round.checks?.filter(({ exitCode }) => exitCode !== 0) ?? [];
  return (
    <p class="facts">
      <span>
        round {round.number}, <code>{short(round.commit)}</code>
      </span>
      {stat && <Stat {...stat} />}
      {round.checks?.length === 0 && <Badge>no checks</Badge>}
      {failed.length > 0 && <Badge tone="bad">{failed.map(({ name }) => name).join(", ")} failing</Badge>}
      {failed.length === 0 && Boolean(round.checks?.length) && <Badge tone="good">checks pass</Badge>}
      {proof && <ProofBadge proof={proof} />}
      {round.verdicts.map(({ id, by, status }) => (
        <span key={id}>
          <Who name={by} /> <StatusBadge status={status} />
        </span>
      ))}
    </p>
  );
}

export function Sensitive({ paths }: { paths: string[] }) {
  if (paths.length === 0) return null;
  return (
    <p class="callout warn">
      It changes files that steer checks or agents: <code>{reveal(paths.join(", "))}</code>
    </p>
  );
}

/** Links to findings in the diff; by default to those that would land with the change. */
export function FindingList({ change, findings, inNewTab }: { change: Change; findings?: Finding[]; inNewTab?: true }) {
  const listed = findings ?? change.findings.filter(({ state }) => state === "open" || state === "waived");
  if (listed.length === 0) return null;
  const roundOf = (finding: Finding) => change.rounds.findLast((round) => standsIn(round, finding))?.number;
  return (
    <ul class="finding-list">
      {listed.map((finding) => (
        <li key={finding.id}>
          <Severity finding={finding} />
          <span>
            <a
              href={linkToId(change.id, { round: roundOf(finding), finding: finding.id })}
              target={inNewTab && "_blank"}
            >
              {finding.title}
            </a>{" "}
            <small>{fateText(finding)}</small>
          </span>
        </li>
      ))}
    </ul>
  );
}
