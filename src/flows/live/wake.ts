import { phaseOf } from "../../model/change/phase.ts";
import { findChange } from "../../model/state.ts";
import { hasMentions } from "../../model/talk.ts";
import { cloneIdOf } from "../../store/clone.ts";
import { loadState } from "../../store/snapshot.ts";
import { wakeUpText } from "../../views/live/session.ts";
import type { Context } from "../context.ts";
import { takeMentions } from "../share/chat.ts";
import { mayWake } from "./foreign.ts";
import { editMailbox, isWaiting, type Mailbox, readMailbox } from "./mailbox.ts";
import { findNews } from "./news.ts";
import { isSessionAlive } from "./session-id.ts";
import { findUntold, markTold } from "./told.ts";

/** A `wait` that is killed rings no bell, so news that was held back for it is looked at again after this long. */
export const HELD_BACK_MS = 1000;

/** `isHeldBack`: there is news that a `wait` is about to print, and that is due after all if that `wait` dies. */
interface WakeUp {
  text?: string;
  isHeldBack: boolean;
}

/** What the caller, a live agent, has yet to hear. It counts as sent to this session, and no other process gets it. */
export async function takeWakeUp(context: Context, session: string): Promise<WakeUp> {
  const { repo, caller } = context;
  const seen = await findDue(context, readMailbox(repo, caller.name), session);
  if (seen.news.length + seen.unheard.length === 0 && !seen.isMentioned) return { isHeldBack: seen.isHeldBack };
  return editMailbox(repo, caller.name, async (mailbox) => {
    const { state, held, news, unheard, isMentioned, isHeldBack } = await findDue(context, mailbox, session);
    const mentions = isMentioned ? await takeMentions(context, caller.name) : undefined;
    const messages = mentions ? [...unheard, mentions] : unheard;
    if (news.length + messages.length === 0) return { isHeldBack };
    const keys = Object.fromEntries(news.map(({ change, key }) => [change.id, key]));
    mailbox.sent = [...held, { to: session, keys, messages }];
    mailbox.told = Object.fromEntries(Object.entries(mailbox.told).filter(([id]) => findChange(state, id)));
    const changes = news.map(({ change }) => change);
    return { text: wakeUpText(changes, messages, caller.name), isHeldBack };
  });
}

/** The session has ended a turn, so it has read what it was sent. */
export async function confirmWakeUps({ repo, caller }: Context, session: string): Promise<void> {
  if (!readMailbox(repo, caller.name).sent.some(({ to }) => to === session)) return;
  await editMailbox(repo, caller.name, (mailbox) => {
    for (const { to, keys } of mailbox.sent) if (to === session) Object.assign(mailbox.told, keys);
    mailbox.sent = mailbox.sent.filter(({ to }) => to !== session);
  });
}

/** The last wake-up did not reach the session, so it is due again. */
export async function returnWakeUp({ repo, caller }: Context, session: string): Promise<void> {
  await editMailbox(repo, caller.name, ({ sent }) => {
    const last = sent.findLast(({ to }) => to === session);
    if (last) last.to = undefined;
  });
}

/** A session that is starting reads these in its brief, and they ask nothing of it that is worth a model call. */
export async function passOverSettled(context: Context): Promise<void> {
  const settled = (await findUntold(context)).filter((change) => phaseOf(change) !== "changes-requested");
  await markTold(context, settled);
}

async function findDue(context: Context, { told, sent }: Mailbox, session: string) {
  const { repo, caller } = context;
  const state = await loadState(repo);
  const held = sent.filter(({ to }) => to === session || (to && isSessionAlive(repo, to)));
  const all = [];
  for (const each of findNews(context, state, caller.name, Object.assign({}, told, ...held.map(({ keys }) => keys)))) {
    if (await mayWake(repo, each.change)) all.push(each);
  }
  const news = all.filter(({ change }) => !isWaiting(repo, caller.name, change.id));
  const unheard = sent.filter((each) => !held.includes(each)).flatMap(({ messages }) => messages);
  const isMentioned = hasMentions(state, cloneIdOf(repo), caller.name, context.config.limits.exchanges);
  return { state, held, news, unheard, isMentioned, isHeldBack: news.length < all.length };
}
