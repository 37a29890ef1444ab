import { basename } from "node:path";
import { agentWorktreePath, type Project } from "../../git/repo.ts";
import { type Change, isStuck, lastRound, writerOf } from "../../model/change/change.ts";
import { blockersOf } from "../../model/change/findings.ts";
import { judgementOf, phaseOf } from "../../model/change/phase.ts";
import type { State } from "../../model/state.ts";
import { cloneIdOf } from "../../store/clone.ts";
import { isDriven } from "../handoff/whereabouts.ts";

/** A result that the writer of a change should hear. */
export interface News {
  change: Change;
  /** Differs after a verdict, a ruling or a new finding, and after nothing that the writer can do by itself. */
  key: string;
}

/** The results for the agent that is live in this checkout, but for those in `known`, which holds keys by change. */
export function findNews(project: Project, state: State, agent: string, known: Record<string, string>): News[] {
  const clone = cloneIdOf(project.repo);
  return state.changes.flatMap((change) => {
    const key = change.clone === clone && writerOf(change) === agent && keyOf(change);
    return key && key !== known[change.id] && isForSession(project, change, change.id in known) ? { change, key } : [];
  });
}

/** Nothing while there is no result, or when it is one that the writer can do nothing about, such as a spent quota. */
export function keyOf(change: Change): string | undefined {
  const { hold, findings } = change;
  const isJudged = ["approved", "changes-requested", "needs-person"].includes(judgementOf(change));
  const isHeld = hold && !isStuck(change);
  if (!isJudged || isHeld || change.once || change.unfinished) return undefined;
  const verdict = change.rounds.flatMap(({ verdicts }) => verdicts).at(-1);
  const rulings = findings.flatMap(({ thread }) => thread).filter(({ says }) => says === "ruled");
  return [verdict?.id, rulings.length, ...blockersOf(change).map(({ id }) => id)].join(" ");
}

function isForSession(project: Project, change: Change, wasTakenUp: boolean): boolean {
  const { repo } = project;
  const folder = lastRound(change)?.worktree;
  const isHere = folder === basename(repo.cwd);
  // A run has told whoever started it how it ended. Only findings that came later are for the agent.
  if (change.drive) return isHere && !isDriven(repo, change) && (wasTakenUp || phaseOf(change) === "changes-requested");
  // One agent can be live both in its worktree and in the person's checkout.
  return isHere || (repo.cwd === agentWorktreePath(project, writerOf(change)) && folder !== basename(repo.home));
}
