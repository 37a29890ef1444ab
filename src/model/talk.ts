import { type Config, findAgent, PERSON } from "./config.ts";
import type { EventOf } from "./events/event.ts";
import type { TalkEvent } from "./events/talk.ts";
import type { State } from "./state.ts";
import { clip } from "./text.ts";

export type Message = Pick<EventOf<"said">, "id" | "at" | "by" | "clone" | "text" | "mentions" | "commit">;

export interface Mention {
  agent: string;
  message: Message;
  /** A turn that it started has died once. */
  wasTried?: true;
}

export interface Talk {
  /** The newest, oldest first, cut short. The journal has them all, whole. */
  messages: Message[];
  /** Mentions that have woken nobody yet. */
  waiting: Mention[];
  /** Headless turns under way. */
  wakes: (EventOf<"woken"> & { mentions: Mention[] })[];
  /** By clone: wake-ups since the person last acted there. */
  exchanges: Record<string, number>;
}

export const MAX_MESSAGE_LENGTH = 20_000;
const MESSAGES_KEPT = 30;
const MENTIONS_KEPT = 200;

export function applyTalkEvent(talk: Talk, event: TalkEvent): string | undefined {
  const ended = "wake" in event ? talk.wakes.find(({ id }) => id === event.wake) : undefined;
  if ("wake" in event && event.wake && !ended) return "its wake-up is over";
  talk.wakes = talk.wakes.filter((wake) => wake !== ended);
  switch (event.type) {
    case "said": {
      const { id, at, by, clone, text, mentions, commit } = event;
      const message = { id, at, by, clone, text, mentions, commit };
      talk.messages = [...talk.messages.slice(1 - MESSAGES_KEPT), { ...message, text: clip(text, 1000) }];
      const woken = mentions.filter((name) => name !== PERSON).map((agent) => ({ agent, message }));
      talk.waiting = [...talk.waiting, ...woken].slice(-MENTIONS_KEPT);
      return undefined;
    }
    case "woken": {
      const mentions = talk.waiting.filter(
        ({ agent, message }) => agent === event.agent && event.messages.includes(message.id),
      );
      if (mentions.length === 0) return "another wake-up came first";
      talk.waiting = talk.waiting.filter((mention) => !mentions.includes(mention));
      talk.exchanges[event.clone] = (talk.exchanges[event.clone] ?? 0) + 1;
      if (event.holder) talk.wakes.push({ ...event, mentions });
      return undefined;
    }
    case "slept":
      if (event.retry)
        talk.waiting.unshift(...(ended?.mentions ?? []).map((mention) => ({ ...mention, wasTried: true as const })));
      return undefined;
    case "hushed":
      talk.waiting = talk.waiting.filter(({ message }) => message.clone !== event.clone || message.by === PERSON);
      return undefined;
    case "decided":
      return undefined;
  }
}

/** The agents, and the person, that a text names with `@`. None names itself. */
export function findMentions(config: Config, text: string, author: string): string[] {
  const names = typedNames(text).flatMap((name) => nameOf(config, name) ?? []);
  return [...new Set(names)].filter((name) => name !== author);
}

/** What a text has after an `@` that is nobody's name. */
export function findStrangers(config: Config, text: string): string[] {
  return [...new Set(typedNames(text))].filter((name) => !nameOf(config, name));
}

/** Only a message from this clone wakes an agent here. */
export function mentionsOf({ talk }: State, clone: string, agent: string): Mention[] {
  return talk.waiting.filter((mention) => mention.agent === agent && mention.message.clone === clone);
}

export function hasMentions(state: State, clone: string, agent: string, cap: number): boolean {
  const isUnderCap = (state.talk.exchanges[clone] ?? 0) < cap;
  return mentionsOf(state, clone, agent).some(({ message }) => isUnderCap || message.by === PERSON);
}

function nameOf(config: Config, typed: string): string | undefined {
  return typed.toLowerCase() === PERSON ? PERSON : findAgent(config, typed)?.name;
}

/** Code, paths and e-mail addresses name nobody. */
function typedNames(text: string): string[] {
  const prose = text.replace(/```[\s\S]*?```|`[^`\n]*`/g, " ").replace(/(@[\w-]+)\/(?=@)/g, "$1 ");
  return [...prose.matchAll(/(?<![\w@./-])@([\w-]*\w)(?![\w/]|-\w|\.\w)/g)].map(([, name = ""]) => name);
}
