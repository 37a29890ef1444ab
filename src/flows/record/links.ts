import { patchIdOf, readDiff } from "../../git/diff.ts";
import { type Commit, isAncestor } from "../../git/history.ts";
import { readFirstParents } from "../../git/lineage.ts";
import { resolveRevision } from "../../git/refs.ts";
import type { Repo } from "../../git/repo.ts";
import { type Match, wasJudged } from "../../model/change/approval.ts";
import { lastRound, type Round } from "../../model/change/change.ts";
import { titleOf } from "../../model/text.ts";
import type { Ledger, Recorded } from "../../store/ledger.ts";
import { titlesIn } from "./hints.ts";

/** The commits after `from`, up to some commit, have the very content of these rounds. */
export interface Link {
  from: string;
  /** More than one for a stack of changes, top first. */
  matches: Match[];
  how: "handoff" | "landing" | "patch" | "tree";
}

const MAX_REBASED = 100;

/**
 * The ways in which the history that ends at `top` is on record, the cheapest to find first. A title only says where
 * to look: each link rests on a commit id, a tree or a patch. `mayPass` bounds the search downwards.
 */
export async function* linksTo(
  repo: Repo,
  ledger: Ledger,
  top: Commit,
  mayPass: (commit: string) => boolean = () => true,
): AsyncGenerator<Link> {
  const [parent] = top.parents;
  if (!parent) return;
  const naming = ledger.find(top.commit);
  for (const match of roundsOf(naming)) {
    if (await isHandoff(repo, match.round, top)) yield { from: match.round.base, matches: [match], how: "handoff" };
  }
  yield* landings(naming, top, parent);
  yield* byContent(repo, ledger, top, parent);
  if (top.parents.length > 1 || ledger.find(titleOf(top.message)).length === 0) return;
  for (const { commit, parents } of await readFirstParents(repo, parent, MAX_REBASED)) {
    if (!mayPass(commit) || !parents[0]) return;
    yield* byContent(repo, ledger, top, parents[0]);
  }
}

async function isHandoff(repo: Repo, round: Round, { commit, tree }: Commit): Promise<boolean> {
  const isNamed = round.commit === commit || round.formerly.includes(commit);
  if (!isNamed || round.tree !== tree || !(await isAncestor(repo, round.base, commit))) return false;
  const carried = round.verdicts.filter((verdict) => verdict.base !== round.base || verdict.tree !== tree);
  const patch = carried.length > 0 ? await patchBetween(repo, round.base, commit) : undefined;
  return carried.every((verdict) => patch !== undefined && verdict.patch === patch);
}

/** `accept` has merged or squashed these itself, and the journal has the id of the result. */
function landings(naming: Recorded[], top: Commit, parent: string): Link[] {
  const matches = roundsOf(naming).filter(({ change, round }) => {
    const landing = change.outcome?.type === "landed" ? change.outcome : change.acceptance;
    return landing?.as === top.commit && landing.from === parent && round === lastRound(change);
  });
  return matches.length > 0 ? [{ from: parent, matches, how: "landing" }] : [];
}

async function* byContent(repo: Repo, ledger: Ledger, top: Commit, from: string): AsyncGenerator<Link> {
  const patch = await patchBetween(repo, from, top.commit);
  for (const match of patch ? roundsOf(ledger.find(patch)) : []) {
    if (wasJudged(match.round, (verdict) => verdict.patch === patch)) yield { from, matches: [match], how: "patch" };
  }
  // A squashed stack has a patch that nobody judged in one piece, and so has a diff past the size limit.
  const tops = new Set([top.tree, ...titlesIn(top.message)].flatMap((key) => ledger.find(key)));
  for (const match of roundsOf([...tops])) {
    for (const matches of stacksUnder(ledger, match)) {
      const { base } = (matches.at(-1) as Match).round;
      const { tree } = match.round;
      if (base === from && tree === top.tree) yield { from, matches, how: "tree" };
      else if (
        matches.length > 1 &&
        patch &&
        (await isPresent(repo, base, tree)) &&
        patch === (await patchBetween(repo, base, tree))
      )
        yield { from, matches, how: "patch" };
    }
  }
}

/** The round alone, then with each further round that it stands on. */
function* stacksUnder(ledger: Ledger, top: Match): Generator<Match[]> {
  for (let stack = [top]; ; ) {
    const { round } = stack.at(-1) as Match;
    if (!round.carries && !wasJudged(round, ({ base, tree }) => base === round.base && tree === round.tree)) return;
    yield stack;
    const lower = roundsOf(round.stackedOn ? ledger.find(round.stackedOn) : []).find(
      (each) => each.round.commit === round.base && !stack.some(({ change }) => change === each.change),
    );
    if (!lower) return;
    stack = [...stack, lower];
  }
}

/** Each change's last round first. */
function roundsOf(found: Recorded[]): Match[] {
  return found.flatMap((each) => each.change.rounds.toReversed().map((round) => ({ ...each, round })));
}

async function isPresent(repo: Repo, ...ids: string[]): Promise<boolean> {
  return (await Promise.all(ids.map((id) => resolveRevision(repo, `${id}^{tree}`)))).every(Boolean);
}

async function patchBetween(repo: Repo, from: string, to: string): Promise<string | undefined> {
  const files = await readDiff(repo, from, to);
  return files.length > 0 ? patchIdOf(files) : undefined;
}
