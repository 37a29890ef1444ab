import { useEffect, useState } from "preact/hooks";
import type { FileDiff } from "../../../git/diff.ts";
import type { Change, Finding, Round } from "../../../model/change/change.ts";
import { read } from "../client/api.ts";
import { followLine } from "../diff/rows.ts";

/** A finding, with where it is in one commit. */
export interface Placed {
  change: Change;
  finding: Finding;
  commit?: string;
  file?: string;
  line?: number;
}

/** Where a finding was last said to be, up to that round. */
export function citationIn(change: Change, finding: Finding, upTo = change.rounds.length): Placed {
  const citing = change.rounds
    .filter(({ number }) => number <= upTo)
    .flatMap(({ verdicts }) => verdicts)
    .flatMap(({ commit, findings }) =>
      findings.filter(({ id }) => id === finding.id).map((said) => ({ ...said, commit })),
    );
  const raisedIn = change.rounds.find(({ number }) => number === finding.round);
  const { commit, file, line, missing } = citing.at(-1) ?? { ...finding, commit: raisedIn?.commit };
  return { change, finding, commit, file, line: missing ? undefined : line };
}

export function standsIn(round: Round, { round: raisedIn, closedIn, state }: Finding): boolean {
  return raisedIn <= round.number && (closedIn === undefined || closedIn > round.number || state === "waived");
}

/** The findings that stand in a round. A line that was cited in an earlier round is followed to where it has moved. */
export function usePlaces(change: Change, round: Round): Placed[] | undefined {
  const cited = change.findings
    .filter((finding) => standsIn(round, finding))
    .map((finding) => citationIn(change, finding, round.number));
  const earlier = [
    ...new Set(cited.flatMap(({ commit, file }) => (file && commit && commit !== round.commit ? commit : []))),
  ];
  const keyOf = (commit: string | undefined) => `${commit} ${round.commit}`;
  const [diffs, setDiffs] = useState<Record<string, FileDiff[] | undefined>>({});
  useEffect(() => {
    for (const from of earlier.filter((commit) => !(keyOf(commit) in diffs))) {
      read("comparison", { from, to: round.commit }).then(({ data }) =>
        setDiffs((old) => ({ ...old, [keyOf(from)]: data?.files })),
      );
    }
  }, [earlier.map(keyOf).join()]);
  if (earlier.some((commit) => !(keyOf(commit) in diffs))) return undefined;
  return cited.map((placed) => {
    const files = diffs[keyOf(placed.commit)];
    if (!files) return placed.commit === round.commit ? placed : { ...placed, line: undefined };
    const file = files.find(({ path, from = path }) => from === placed.file);
    const line = placed.line && file?.patch ? followLine(file.patch, placed.line) : placed.line;
    return { ...placed, commit: round.commit, file: file?.path ?? placed.file, line };
  });
}
