import { challengeSchema, draftSchema, parseChallenge, parseDraft } from "../../agents/answers/plan.ts";
import { architectPrompt, challengerPrompt } from "../../agents/prompts/plan.ts";
import type { TurnResult } from "../../agents/turn.ts";
import { findAgent, SYSTEM } from "../../model/config.ts";
import { chooseAdvice } from "../../model/decisions.ts";
import type { Draft, EventOf } from "../../model/events/event.ts";
import { pathsIn } from "../../model/paths.ts";
import { findPlan, nextDebateStep, type Plan } from "../../model/plan.ts";
import type { State } from "../../model/state.ts";
import { openJournalBell } from "../../store/liveness.ts";
import { loadState } from "../../store/snapshot.ts";
import { CollabError } from "../../system/errors.ts";
import { turnText } from "../../views/share/plan.ts";
import { type Context, requireAgent } from "../context.ts";
import { narrator } from "../narrator.ts";
import { sendNotice } from "../notify.ts";
import { takeReadOnlyTurn } from "../share/read-only-turn.ts";
import { type Transaction, transact } from "../transact.ts";
import { watched } from "../watched.ts";

type Turn = NonNullable<Plan["turn"]>;

const SILENCE_CHECK_MS = 10_000;

/** Lets architect and challenger take turns until the debate halts or leaves `holder`, and gives the plan as it is then. */
export async function debate(context: Context, id: string, holder: string): Promise<Plan> {
  for (;;) {
    const { plan, state } = await transact(context, (tx) => ({
      plan: advance(context, tx, id, holder),
      state: tx.state,
    }));
    const { turn, hold } = plan;
    if (plan.holder !== holder) return plan;
    if (!turn || hold) {
      if (hold?.by === SYSTEM) sendNotice(context, `${plan.id} ${plan.title}: ${hold.text}`);
      return plan;
    }
    const result = await takeDebateTurn(context, state, plan, turn);
    const added = await transact(context, (tx) => {
      const isCurrent = findPlan(tx.state, id)?.turn?.id === turn.id && !context.signal.aborted;
      return isCurrent ? tx.add(eventFor(plan, turn, result)) : undefined;
    });
    if (added?.type === "drafted" || added?.type === "challenged") context.progress(`${turnText(added)}\n`);
  }
}

export function requirePlan(state: State, id: string): Plan {
  const plan = findPlan(state, id);
  if (plan) return plan;
  throw new CollabError(`${id} has been closed`, { hint: "`gitcollab log` tells how" });
}

/** Starts the next turn, or halts the debate. */
function advance({ config, signal }: Context, tx: Transaction, id: string, holder: string): Plan {
  const plan = requirePlan(tx.state, id);
  if (plan.hold || plan.isApproved || plan.holder !== holder) return plan;
  const halt = (reason: EventOf<"halted">["reason"], text: string) =>
    tx.add({ type: "halted", by: SYSTEM, plan: id, reason, text });
  const step = nextDebateStep(plan, config.limits.exchanges);
  const agent = step.do === "draft" ? plan.architect : plan.challenger;
  const turns = tx.state.turns[tx.clone] ?? 0;
  if (signal.aborted) tx.add({ type: "halted", plan: id, reason: "stopped", text: "the debate was interrupted" });
  else if (step.do === "halt") halt(step.reason, step.text);
  else if (turns >= config.limits.turns) halt("limit", `${turns} model turns have run since the person last acted`);
  else if (!findAgent(config, agent))
    halt("failed", `${agent} is no longer in the config; \`gitcollab agent add ${agent}\` brings it back`);
  else tx.add({ type: "plan-turn", by: SYSTEM, plan: id, agent });
  return plan;
}

async function takeDebateTurn(context: Context, state: State, plan: Plan, turn: Turn): Promise<TurnResult> {
  const { repo } = context;
  const isArchitect = turn.agent === plan.architect;
  const agent = requireAgent(context, turn.agent);
  const advice = chooseAdvice(state.decisions, pathsIn(plan.draft?.files ?? []));
  const request = {
    ...(isArchitect
      ? ({
          agent: { ...agent, model: plan.model ?? agent.model },
          kind: "plan",
          prompt: architectPrompt(plan, advice),
          schema: draftSchema,
        } as const)
      : ({ agent, kind: "debate", prompt: challengerPrompt(plan, advice), schema: challengeSchema } as const)),
    round: Math.ceil(plan.turns / 2),
    base: plan.commit,
    commit: plan.commit,
  };
  const isWanted = async () => findPlan(await loadState(repo), plan.id)?.turn?.id === turn.id;
  const narrate = narrator(context);
  const bell = openJournalBell(repo, { transcripts: true });
  const done = new AbortController();
  const result = watched(context, turn.id, isWanted, (watch) => takeReadOnlyTurn(context, watch, request)).finally(() =>
    done.abort(),
  );
  while (!done.signal.aborted) {
    narrate([{ id: turn.id, at: turn.at, agent: turn.agent, job: request.kind }]);
    await bell.next(SILENCE_CHECK_MS, done.signal);
  }
  bell.close();
  narrate([]);
  return result;
}

function eventFor(plan: Plan, turn: Turn, result: TurnResult): Draft {
  const { usage } = result;
  const common = { by: turn.agent, plan: plan.id, turn: turn.id, usage };
  const halt = (text: string): Draft => ({ type: "halted", by: SYSTEM, plan: plan.id, reason: "failed", text, usage });
  if (!result.ok) return halt(result.error);
  if (turn.agent === plan.architect) {
    const drafted = parseDraft(result.answer, plan.title);
    return drafted
      ? { type: "drafted", ...common, ...drafted }
      : halt(`${turn.agent}'s answer is no plan: it needs "slices", each with a "title"`);
  }
  const challenge = parseChallenge(result.answer);
  return challenge ? { type: "challenged", ...common, ...challenge } : halt(`${turn.agent}'s answer is empty`);
}
