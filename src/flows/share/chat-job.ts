import { chatPrompt } from "../../agents/prompts/talk.ts";
import { readBranch } from "../../git/refs.ts";
import { SYSTEM } from "../../model/config.ts";
import { chooseAdvice } from "../../model/decisions.ts";
import type { State } from "../../model/state.ts";
import { MAX_MESSAGE_LENGTH } from "../../model/talk.ts";
import { clip } from "../../model/text.ts";
import { loadState } from "../../store/snapshot.ts";
import { type Context, requireAgent } from "../context.ts";
import { transact } from "../transact.ts";
import { watched } from "../watched.ts";
import { addMessage, noticeTalk, type Wake } from "./chat.ts";
import { takeReadOnlyTurn } from "./read-only-turn.ts";

const EARLIER_SHOWN = 10;

/** One read-only turn for an agent that was mentioned. Its answer is its message. */
export async function chatJob(context: Context, wake: Wake): Promise<void> {
  const { repo, config } = context;
  const isCurrent = ({ talk }: State) => talk.wakes.some(({ id }) => id === wake.id);
  const state = await loadState(repo);
  const messages = wake.mentions.map(({ message }) => message);
  const earlier = state.talk.messages.filter(({ id }) => !wake.messages.includes(id)).slice(-EARLIER_SHOWN);
  const base = (await readBranch(repo, config.base)) ?? "";
  const commit = messages.findLast((message) => message.commit)?.commit ?? base;
  const prompt = chatPrompt(wake.agent, messages, earlier, chooseAdvice(state.decisions, []));
  const request = { agent: requireAgent(context, wake.agent), kind: "chat", prompt, round: 1, base, commit } as const;
  const result = await watched(
    context,
    wake.id,
    async () => isCurrent(await loadState(repo)),
    (watch) => takeReadOnlyTurn(context, watch, request),
  );
  if (context.signal.aborted) return;
  const events = await transact(context, (tx) => {
    const { usage } = result;
    const text = result.ok ? clip(result.answer.trim(), MAX_MESSAGE_LENGTH) : "";
    if (!isCurrent(tx.state)) return [];
    if (text) addMessage(context, tx, wake.agent, { text, commit: commit || undefined, wake: wake.id, usage });
    else
      tx.add({
        type: "slept",
        by: SYSTEM,
        wake: wake.id,
        agent: wake.agent,
        error: result.ok ? undefined : result.error,
        usage,
      });
    return tx.events;
  });
  noticeTalk(context, events);
}
