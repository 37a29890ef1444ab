import type { Action } from "../../actions.ts";
import type { Problem } from "../../http/backend.ts";
import type { Job } from "../../jobs.ts";
import { read, startJob } from "./api.ts";
import { onRing } from "./rings.ts";

/** These can run checks or agents for minutes. */
const slow: Action[] = ["accept", "resume"];
/** By then a refusal has usually come. */
const PATIENCE_MS = 3000;

/** The jobs that a form is waiting for, and whose refusal it shows itself. */
export const awaitedJobs = new Set<string>();
export const jobEvents = new EventTarget();

/** Runs a command, and gives its refusal. A slow one is left to run, and a notice tells how it ends. */
export async function runCommand(command: Action, input: object, shown?: string): Promise<Problem | undefined> {
  const started = await startJob(command, input, shown);
  if (started.problem) return started.problem;
  const { id } = started.data;
  awaitedJobs.add(id);
  const result = await resultOf(id, slow.includes(command));
  awaitedJobs.delete(id);
  const problem = result && "error" in result ? result : undefined;
  jobEvents.dispatchEvent(new CustomEvent(problem ? "hide" : "show", { detail: id }));
  return problem;
}

function resultOf(id: string, mayGoOn: boolean): Promise<Job["result"]> {
  return new Promise((resolve) => {
    const finish = (result?: Job["result"]) => {
      stop();
      resolve(result);
    };
    const look = async () => {
      const { data, problem } = await read("jobs");
      const result = problem ?? data.find((job) => job.id === id)?.result;
      if (result) finish(result);
    };
    const stop = onRing(["jobs", "ready", "lost"], look);
    if (mayGoOn) setTimeout(finish, PATIENCE_MS);
    look();
  });
}
