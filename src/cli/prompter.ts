import type { Prompter, Session } from "../flows/context.ts";
import { CollabError } from "../system/errors.ts";
import { bold, lines, toPlain } from "../views/style.ts";

export function createPrompter(session: Session): Prompter {
  const text = (question: string) => readAnswer(toPlain(question), session.signal);
  return {
    text,
    async confirm(question, byDefault) {
      const answer = await text(`${question} ${byDefault ? "[Y/n]" : "[y/N]"}`);
      return answer === "" ? byDefault : /^y(es)?$/i.test(answer);
    },
    async choose<Key extends string>(question: string, choices: Record<Key, string>) {
      const keys = Object.keys(choices) as Key[];
      session.progress(lines(...keys.map((key, index) => `  ${bold(String(index + 1))}  ${choices[key]}`)));
      for (;;) {
        const answer = (await text(`${question} [1-${keys.length}]`)).toLowerCase();
        const chosen = keys.find((key, index) => answer === key || answer === String(index + 1));
        if (chosen) return chosen;
      }
    },
  };
}

async function readAnswer(question: string, signal: AbortSignal): Promise<string> {
  const { createInterface } = await import("node:readline");
  const terminal = createInterface({ input: process.stdin, output: process.stderr, signal });
  return new Promise((resolve, reject) => {
    terminal.once("close", () => reject(new CollabError("no answer was given")));
    terminal.question(`${question} `, (answer) => {
      resolve(answer.trim());
      terminal.close();
    });
  });
}
