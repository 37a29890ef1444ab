import type { Context } from "../../flows/context.ts";
import { decideAndDispatch } from "../../flows/dispatch.ts";
import { addMessage, noticeTalk } from "../../flows/share/chat.ts";
import { PERSON } from "../../model/config.ts";
import { findStrangers, MAX_MESSAGE_LENGTH } from "../../model/talk.ts";
import { usageError } from "../../system/errors.ts";
import { lines } from "../../views/style.ts";
import type { Outcome } from "../definition.ts";

export async function say(context: Context, { text }: { text: string }): Promise<Outcome> {
  if (text.length > MAX_MESSAGE_LENGTH)
    throw usageError(
      `a message has at most ${MAX_MESSAGE_LENGTH} characters`,
      "commit the text as a file, and name that",
    );
  const { said, events } = await decideAndDispatch(context, (tx, { here }) => ({
    said: addMessage(context, tx, context.caller.name, {
      text: text.replace(/\r\n/g, "\n").trim(),
      commit: here?.head,
    }),
    events: tx.events,
  }));
  noticeTalk(context, events);
  const hush = events.find((event) => event.type === "hushed");
  const woken = hush ? [] : said.mentions.filter((name) => name !== PERSON);
  const effect = hush
    ? ` It wakes nobody: ${hush.text}.`
    : woken.length > 0
      ? ` It wakes ${woken.join(" and ")}; \`gitcollab log --chat --follow\` shows the answer.`
      : "";
  const strangers = findStrangers(context.config, text).slice(0, 5);
  const known = context.config.agents.map(({ name }) => name).join(", ");
  const note = strangers.length > 0 && `note: no agent is named ${strangers.join(" or ")}; the agents are ${known}`;
  return { data: { ...said, woken }, text: lines(`Posted ${said.id}.${effect}`, note) };
}
