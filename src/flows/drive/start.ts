import { requireInstalled } from "../../agents/installed.ts";
import { type Change, lastRound } from "../../model/change/change.ts";
import { choosePanel, type Panel } from "../../model/change/panel.ts";
import { phaseOf } from "../../model/change/phase.ts";
import { findAgent, PERSON } from "../../model/config.ts";
import type { Budget } from "../../model/events/parts.ts";
import { randomId } from "../../model/ids.ts";
import { findChange } from "../../model/state.ts";
import { clip, titleOf } from "../../model/text.ts";
import { isHolderAlive } from "../../store/liveness.ts";
import { CollabError, usageError } from "../../system/errors.ts";
import { type Context, requireAgent } from "../context.ts";
import { requireTarget } from "../handoff/ahead.ts";
import { requireBuilder } from "../handoff/discover.ts";
import { requireReviewer } from "../handoff/hand-off.ts";
import { MAX_INTENT_LENGTH } from "../handoff/record.ts";
import { changesIn, tipOf } from "../handoff/whereabouts.ts";
import { firstRound, readSpan } from "../review/request.ts";
import type { Survey } from "../survey.ts";
import type { Transaction } from "../transact.ts";
import { chooseBranch, chooseBranchFor } from "./seat.ts";

export interface RunOptions {
  /** The heartbeat of the process that will drive. */
  holder: string;
  task?: string;
  driver?: string;
  reviewers?: string[];
  maxRounds?: number;
  files?: string[];
  budget?: Budget;
}

/** Opens a change for a task or, with none, for the current branch. Nothing is recorded unless every agent can start. */
export async function startRun(context: Context, tx: Transaction, found: Survey, options: RunOptions): Promise<Change> {
  const { repo, config } = context;
  const { task, holder, files, budget } = options;
  const existing = !task && found.here && findChangeOfBranch(found);
  if (existing) return takeOver(context, tx, found, existing, options);
  const { driver, panel } = castRoles(context, undefined, options);
  const baseTip = await requireTarget(repo, config.base);
  const { branch: target = config.base, head = baseTip } = task ? {} : (found.here ?? {});
  const span = task ? undefined : await readSpan(context, baseTip, head);
  if (!task && !span)
    throw usageError(
      `this branch has no commits to review against ${config.base}, so there is no task to infer`,
      'give one: `gitcollab run "<task>"`',
    );
  if (!task && !found.here?.branch)
    throw usageError(
      "HEAD is detached, so fixes would have no branch to go to",
      "make one with `git switch -c <name>`",
    );

  const id = randomId("c");
  const fromName = target.replace(/^.*\//, "").replace(/[-_]+/g, " ");
  const inferred = clip(
    `The branch ${target} (${fromName}), with these commits:\n\n${span?.intent}`,
    MAX_INTENT_LENGTH,
  );
  const opens = {
    title: span ? span.title : titleOf(task ?? ""),
    author: driver,
    target,
    task: task ?? inferred,
    since: span?.base,
  };
  const branch = await chooseBranch(context, found, driver, head);
  const maxRounds = options.maxRounds ?? config.maxRounds;
  tx.add({ type: "run", change: id, opens, driver, ...panel, holder, branch, start: head, maxRounds, budget, files });
  if (span) tx.add({ ...firstRound(context, id, { ...span, intent: inferred }, panel), branch });
  return findChange(tx.state, id) as Change;
}

/** Makes this process the driver of an open change. */
export async function takeOver(
  context: Context,
  tx: Transaction,
  found: Survey,
  change: Change,
  options: RunOptions,
): Promise<Change> {
  const { repo } = context;
  const { drive } = change;
  if (change.clone !== tx.clone)
    throw new CollabError(`${change.id} belongs to another clone`, { hint: "run it there" });
  if (drive && isHolderAlive(repo, drive.holder)) {
    throw new CollabError(`a run is driving ${change.id} already`, {
      hint: `watch it with \`gitcollab show ${change.id} --follow\`, or end it with \`gitcollab stop\``,
    });
  }
  const { driver, panel } = castRoles(context, change, options);
  const isTop = !found.state.changes.some((upper) => lastRound(upper)?.stackedOn === change.id);
  const tip =
    isTop && (change.rounds.length > 0 || change.unfinished) ? await tipOf(repo, change, found.worktrees) : undefined;
  // A driver that has not had a turn yet has no commits: its branch may still be behind the change's start.
  const isUnstarted = drive && change.rounds.at(-1)?.commit === drive.start;
  const start =
    (isUnstarted ? drive.start : tip) ??
    lastRound(change)?.commit ??
    drive?.start ??
    (await requireTarget(repo, change.target));
  const branch = await chooseBranchFor(context, found, driver, change, start);
  const maxRounds = options.maxRounds ?? (change.maxRounds || context.config.maxRounds);
  const { holder, budget = drive?.budget, files = drive?.files } = options;
  tx.add({ type: "run", change: change.id, driver, ...panel, holder, branch, start, maxRounds, budget, files });
  return change;
}

function findChangeOfBranch(found: Survey): Change | undefined {
  const { here, state, clone } = found;
  const own =
    here &&
    changesIn(found, here).findLast(
      (change) => phaseOf(change) !== "approved" || lastRound(change)?.commit === here.head,
    );
  return (
    own ??
    state.changes.find(
      (change) => change.clone === clone && change.drive && change.since && change.target === here?.branch,
    )
  );
}

export function castRoles(
  context: Context,
  change: Change | undefined,
  options: RunOptions,
): { driver: string; panel: Panel } {
  const { config, caller, env } = context;
  const asked = (options.reviewers ?? []).map((name) => requireAgent(context, name).name);
  const builders = config.agents.filter(
    ({ role, name }) => role === "builder" && ![...asked, ...(change?.reviewers ?? [])].includes(name),
  );
  const usual = [change?.drive?.driver, change?.author, caller.name]
    .map((name) => builders.find((agent) => agent.name === name))
    .find(Boolean);
  const driver = options.driver ? requireAgent(context, options.driver) : (usual ?? builders[0]);
  if (!driver)
    throw usageError("there is no builder to drive", "add one with `gitcollab agent add <name> --cli <cli>`");
  requireBuilder(context, driver.name);
  if (change?.reviewers.includes(driver.name))
    throw usageError(`${driver.name} reviews ${change.id}, so it cannot drive it`, "name another driver");
  const writers = [driver.name, ...(change?.writers ?? [])];
  const panel = choosePanel(
    config,
    writers,
    asked.map((name) => requireReviewer(context, name, writers)),
    change,
  );
  for (const name of [driver.name, ...panel.reviewers, ...panel.finalReviewers]) {
    const agent = name === PERSON ? undefined : findAgent(config, name);
    if (agent) requireInstalled(agent, env);
  }
  return { driver: driver.name, panel };
}
