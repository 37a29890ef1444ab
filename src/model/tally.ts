import { SYSTEM } from "./config.ts";
import type { Entry } from "./events/event.ts";
import { startsModel } from "./state.ts";

export interface Tally {
  agent: string;
  messages: number;
  /** Rounds that it handed off. */
  rounds: number;
  verdicts: number;
  findings: number;
  turns: number;
  tokens: number;
  costUsd: number;
}

export function tallyByAgent(entries: Entry[]): Tally[] {
  const tallies = new Map<string, Tally>();
  const of = (agent: string): Tally => {
    const tally = tallies.get(agent) ?? {
      agent,
      messages: 0,
      rounds: 0,
      verdicts: 0,
      findings: 0,
      turns: 0,
      tokens: 0,
      costUsd: 0,
    };
    tallies.set(agent, tally);
    return tally;
  };
  const raised = new Set<string>();
  // gitcollab records a failed turn, and the agent whose turn it was bears its cost.
  const turnOwners = new Map<string, string>();
  for (const event of entries) {
    if (event.type === "unreadable") continue;
    if (startsModel(event)) {
      of(event.agent).turns++;
      turnOwners.set(event.type === "plan-turn" ? event.plan : event.id, event.agent);
    }
    if (event.type === "said") of(event.by).messages++;
    if (event.type === "handoff") of(event.by).rounds++;
    if (event.type === "verdict") {
      of(event.by).verdicts++;
      for (const { id } of event.findings) if (raised.size < raised.add(id).size) of(event.by).findings++;
    }
    if (!("usage" in event) || !event.usage) continue;
    const turn =
      event.type === "failure"
        ? event.attempt
        : event.type === "slept"
          ? event.wake
          : event.type === "halted"
            ? event.plan
            : "";
    const payer = of(event.by === SYSTEM ? (turnOwners.get(turn) ?? SYSTEM) : event.by);
    payer.tokens += (event.usage.inputTokens ?? 0) + (event.usage.outputTokens ?? 0);
    payer.costUsd += event.usage.costUsd ?? 0;
  }
  return [...tallies.values()];
}
