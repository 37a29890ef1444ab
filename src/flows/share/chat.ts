import { mentionNotice } from "../../agents/prompts/talk.ts";
import { findAgent, PERSON, SYSTEM } from "../../model/config.ts";
import type { EventOf } from "../../model/events/event.ts";
import { randomId } from "../../model/ids.ts";
import type { State } from "../../model/state.ts";
import { findMentions, type Message, mentionsOf, type Talk } from "../../model/talk.ts";
import { isHolderAlive, presenceOf } from "../../store/liveness.ts";
import type { Context } from "../context.ts";
import { sendNotice } from "../notify.ts";
import { type Transaction, transact } from "../transact.ts";

export type Wake = Talk["wakes"][number];

/** Adds a message. Where the cap on exchanges is reached, its mentions wake nobody, then or later. */
export function addMessage(
  context: Context,
  tx: Transaction,
  by: string,
  message: Pick<EventOf<"said">, "text" | "commit" | "wake" | "usage">,
): EventOf<"said"> {
  const said = tx.add({
    type: "said",
    id: randomId("m", 10),
    by,
    mentions: findMentions(context.config, message.text, by),
    ...message,
  });
  hushAtLimit(context, tx);
  return said;
}

/** Tells the person of a stored message that names them, of an answer that failed, and of a chat that has stopped by itself. */
export function noticeTalk(context: Context, events: Transaction["events"]): void {
  for (const event of events) {
    if (event.type === "said" && event.mentions.includes(PERSON)) sendNotice(context, `${event.by}: ${event.text}`);
    if (event.type === "slept" && event.error && !event.retry)
      sendNotice(context, `${event.agent} could not answer: ${event.error}`);
    if (event.type === "hushed") sendNotice(context, `The chat has stopped: ${event.text}`);
  }
}

/** The agents that a mention is waiting for, and that have neither a live session nor a turn under way. */
export function sleepersOf({ repo, config }: Context, state: State, clone: string): string[] {
  const { waiting, wakes } = state.talk;
  const busy = wakes.filter((wake) => wake.clone === clone).map(({ agent }) => agent);
  const named = new Set(waiting.filter(({ message }) => message.clone === clone).map(({ agent }) => agent));
  return [...named]
    .filter((agent) => findAgent(config, agent) && !busy.includes(agent) && !isHolderAlive(repo, presenceOf(agent)))
    .slice(0, Math.max(0, config.limits.reviewers - busy.length));
}

/** Claims one headless turn for each sleeping agent, for all the messages that have come for it. */
export function claimWakes(context: Context, tx: Transaction, holder: string): Wake[] {
  for (const agent of sleepersOf(context, tx.state, tx.clone)) wake(context, tx, agent, holder);
  return tx.state.talk.wakes.filter(({ id }) => tx.events.some((event) => event.id === id));
}

/** What a live agent is woken with. The messages are then delivered, and wake it no more. */
export async function takeMentions(context: Context, agent: string): Promise<string | undefined> {
  const { messages, events } = await transact(context, (tx) => ({
    messages: wake(context, tx, agent),
    events: tx.events,
  }));
  noticeTalk(context, events);
  return messages.length > 0 ? mentionNotice(messages) : undefined;
}

/** A turn whose process died is tried once more. */
export function noticeDeadWakes({ repo }: Context, tx: Transaction): void {
  for (const { id, agent, clone, holder = "", mentions } of [...tx.state.talk.wakes]) {
    if (clone !== tx.clone || isHolderAlive(repo, holder)) continue;
    const retry = mentions.some(({ wasTried }) => wasTried) ? undefined : true;
    tx.add({ type: "slept", by: SYSTEM, wake: id, agent, error: "the process that ran its turn died", retry });
  }
}

function wake(context: Context, tx: Transaction, agent: string, holder?: string): Message[] {
  hushAtLimit(context, tx);
  const messages = mentionsOf(tx.state, tx.clone, agent).map(({ message }) => message);
  if (messages.length > 0) tx.add({ type: "woken", by: SYSTEM, agent, messages: messages.map(({ id }) => id), holder });
  return messages;
}

function hushAtLimit({ config: { limits } }: Context, tx: Transaction): void {
  const { talk, turns } = tx.state;
  // The cap is on agents waking each other. Whom the person names is always woken.
  if (!talk.waiting.some(({ message }) => message.clone === tx.clone && message.by !== PERSON)) return;
  const hush = (text: string) => tx.add({ type: "hushed", by: SYSTEM, text: `${text} since the person last acted` });
  if ((talk.exchanges[tx.clone] ?? 0) >= limits.exchanges) hush(`${limits.exchanges} exchanges have passed`);
  else if ((turns[tx.clone] ?? 0) >= limits.turns) hush(`${limits.turns} model turns have run`);
}
