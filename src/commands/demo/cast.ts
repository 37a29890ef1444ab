import { join } from "node:path";
import type { Session } from "../../flows/context.ts";
import { type Stage, writeFiles } from "../../flows/demo/stage.ts";
import { commitAsUser } from "../../git/plain.ts";
import { CollabError, Exit, type ExitCode } from "../../system/errors.ts";
import type { Command, Outcome } from "../definition.ts";
import { execute } from "../execute.ts";
import { commands } from "../registry.ts";

/** The person or an agent, in their own checkout. */
interface Actor {
  /** Runs the real command, and throws when it does not end as the demo says that it does. */
  run(name: string, given?: Record<string, unknown>, expected?: ExitCode): Promise<Outcome>;
  /** Edits files and commits them with the trailer. The hook does the rest. */
  handOff(files: Record<string, string>, subject: string): Promise<void>;
}

export type Cast = Record<"person" | "author" | "reviewer", Actor>;

export function castOf({ signal, now }: Session, { project, env }: Stage): Cast {
  const actorIn = (cwd: string): Actor => ({
    async run(name, given = {}, expected = Exit.done) {
      const silent = () => {};
      const session: Session = {
        surface: "cli",
        wantsData: false,
        cwd,
        env,
        signal,
        now,
        progress: silent,
        emit: silent,
      };
      const command = commands.find((each) => each.name === name) as Command;
      const outcome = await execute(session, { command, given });
      signal.throwIfAborted();
      if ((outcome.exit ?? Exit.done) === expected) return outcome;
      throw new CollabError(`the demo stopped at \`gitcollab ${name}\`:\n${outcome.text}`, {
        hint: "it needs git 2.39 or later, and a temporary folder in which programs may run (set TMPDIR)",
      });
    },
    async handOff(files, subject) {
      writeFiles(cwd, files);
      await commitAsUser({ cwd, env }, subject, "Collab-Status: read-only");
    },
  });
  return {
    person: actorIn(project),
    author: actorIn(join(`${project}.collab`, "scripted-a")),
    reviewer: actorIn(join(`${project}.collab`, "scripted-b")),
  };
}
