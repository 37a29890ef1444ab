import { stripVTControlCharacters } from "node:util";
import type { Checkout } from "../../git/checkout.ts";
import type { Project } from "../../git/repo.ts";
import type { OnActivity } from "../../model/activity.ts";
import { CollabError } from "../../system/errors.ts";
import type { ProcessResult } from "../../system/process.ts";
import { createRedactor } from "../secrets.ts";
import { runConfined } from "./run.ts";

export interface Watch {
  signal?: AbortSignal;
  onActivity: OnActivity;
}

interface Outcome {
  exitCode: number;
  /** The redacted end of the output. */
  output: string;
  durationMs: number;
}

const TAIL_CHARACTERS = 4000;

/** Runs a command of the config through the shell, in the sandbox. */
export async function runScript(project: Project, checkout: Checkout, command: string, watch: Watch): Promise<Outcome> {
  const { signal, onActivity } = watch;
  signal?.throwIfAborted();
  onActivity({ kind: "run", command });
  // On Windows this is the shell that git brings along.
  const argv = [process.platform === "win32" ? "sh" : "/bin/sh", "-c", command];
  const outcome = summarise(project, await runConfined(project, checkout, { argv, signal }), signal);
  onActivity({ kind: "ran", command, exitCode: outcome.exitCode, output: outcome.output });
  return outcome;
}

/** Throws for a run that says nothing about the code: one that was cancelled or never began. */
export function summarise(project: Project, result: ProcessResult, signal?: AbortSignal): Outcome {
  const { ending, durationMs } = result;
  if (ending === "cancelled") throw signal?.reason ?? new CollabError("cancelled");
  if (ending === "missing") throw new CollabError("sh or git was not found", { hint: "put both on PATH" });
  // Redacted before it is cut, or the cut could leave half a secret.
  const whole = createRedactor(project)(stripVTControlCharacters(result.output)).trimEnd();
  const tail = whole.length > TAIL_CHARACTERS ? `…${whole.slice(-TAIL_CHARACTERS)}` : whole;
  if (ending === "exited") return { exitCode: result.exitCode, output: tail, durationMs };
  const why = `gitcollab ended this command after ${project.config.turnTimeoutMs / 1000} s (turnTimeout)`;
  return { exitCode: 124, output: `${tail}\n${why}`.trimStart(), durationMs };
}
