import type { Message } from "../../model/talk.ts";
import { adviceSection, compose, fenced, section } from "./parts.ts";

const CHECK = "Check each claim against the code before you agree with it, and cite file and line.";
const MENTION =
  "Writing @name wakes that agent for another model turn, so do it only when you need its answer. Agreement and thanks need none.";

/** For an agent with no live session: one read-only turn. */
export function chatPrompt(agent: string, mentions: Message[], earlier: Message[], advice: string[]): string {
  return compose(
    `You are ${agent}, one of the agents in this project's chat. The current folder is a read-only checkout of the code that is being discussed.`,
    section("Earlier in the chat", earlier.length > 0 && transcript(earlier)),
    section("For you", transcript(mentions)),
    adviceSection(advice),
    section("Your answer", `${CHECK} Your whole answer is posted to the chat as it is, so keep it short. ${MENTION}`),
  );
}

/** For an agent in its live session. */
export function mentionNotice(mentions: Message[]): string {
  return compose(
    "gitcollab: you were mentioned in the project's chat.",
    transcript(mentions),
    `${CHECK} Answer with \`gitcollab say "..."\` if an answer is needed. ${MENTION}`,
  );
}

function transcript(messages: Message[]): string {
  return messages.map(({ by, text }) => `${by} said:\n${fenced(text)}`).join("\n\n");
}
