import type { Context } from "../../flows/context.ts";
import { decideAndDispatch, dispatch } from "../../flows/dispatch.ts";
import { type AcceptOptions, land, planLanding } from "../../flows/land/accept.ts";
import { pickChange } from "../../flows/pick.ts";
import { sensitiveIn } from "../../flows/review/verdict.ts";
import type { Survey } from "../../flows/survey.ts";
import { readDiff } from "../../git/diff.ts";
import { type Change, lastRound, type Round } from "../../model/change/change.ts";
import { phaseOf } from "../../model/change/phase.ts";
import { short } from "../../model/ids.ts";
import { CollabError } from "../../system/errors.ts";
import { acceptanceText } from "../../views/detail.ts";
import { green, lines, paragraphs, yellow } from "../../views/style.ts";
import type { Outcome } from "../definition.ts";
import { confirmAcceptance } from "./confirm.ts";

export type AcceptInput = AcceptOptions & { id?: string; yes?: boolean; commit?: string };

export async function acceptChange(context: Context, input: AcceptInput, known?: Survey): Promise<Outcome> {
  const found = known ?? (await dispatch(context));
  const hasApproved = found.state.changes.some((change) => phaseOf(change) === "approved");
  const change = pickChange(context, found, input.id, {
    described: hasApproved ? "approved" : "open",
    test: (each) => !hasApproved || phaseOf(each) === "approved",
  });
  if (input.commit && !lastRound(change)?.commit.startsWith(input.commit.toLowerCase())) {
    throw new CollabError(`${short(input.commit)} is not the last handoff of ${change.id}`, {
      hint: "look again with `gitcollab show`",
    });
  }
  const { chain, gaps } = await planLanding(context, found, change, input);
  const parts = await Promise.all(chain.toReversed().map((each) => describe(context, each)));
  const shown = paragraphs(
    ...parts.map(({ text }) => text),
    gaps.length > 0 && yellow(`By override: ${gaps.join("; ")}`),
  );
  if (!input.yes) await confirmAcceptance(context, change.id, shown, `Land it on ${change.target}?`);
  const { changes, as, notes } = await land(context, change, input);
  const ids = changes.map(({ id }) => id).reverse();
  const tasks = await closeTasks(context, changes);
  return {
    data: {
      id: change.id,
      state: "landed",
      changes: ids,
      target: change.target,
      as,
      tasks,
      sensitive: parts.flatMap(({ sensitive }) => sensitive),
      notes,
    },
    text: paragraphs(
      input.yes && shown,
      lines(
        `${green("Landed")} ${ids.join(", ")} on ${change.target} as ${short(as)}`,
        ...tasks.map((task) => `${task} is done`),
        ...notes.map((note) => `note: ${note}`),
      ),
    ),
  };
}

async function describe({ repo, config }: Context, change: Change): Promise<{ text: string; sensitive: string[] }> {
  const { base, commit } = lastRound(change) as Round;
  const files = await readDiff(repo, base, commit);
  const sensitive = sensitiveIn(config, files);
  return { text: acceptanceText(change, files, sensitive), sensitive };
}

/** To accept a change is to accept the tasks that it carries out. */
function closeTasks(context: Context, landed: Change[]): Promise<string[]> {
  return decideAndDispatch(context, (tx) =>
    tx.state.tasks
      .filter(({ id, standing }) =>
        landed.some((change) => change.forTask === id || ("work" in standing && standing.work === change.id)),
      )
      .map(({ id }) => tx.add({ type: "task-closed", task: id, outcome: "done" }).task),
  );
}
