import { type Adapter, excerpt } from "../adapter.ts";

/** Any program: the prompt is its stdin, the answer its stdout, and stderr tells of its progress. */
export function command(argv: string[]): Adapter {
  return ({ agent, prompt, onActivity }) => ({
    argv: [...argv, ...agent.args],
    env: agent.model ? { GITCOLLAB_MODEL: agent.model } : {},
    input: prompt,
    onStderr: (line) => line.trim() && onActivity({ kind: "note", text: excerpt(line) }),
  });
}
