import { execute } from "../commands/execute.ts";
import { parseInput } from "../commands/input.ts";
import { commands } from "../commands/registry.ts";
import { type Context, contextFor, type Session } from "../flows/context.ts";
import { look } from "../flows/dispatch.ts";
import type { Repo } from "../git/repo.ts";
import { randomId } from "../model/ids.ts";
import { CollabError, usageError } from "../system/errors.ts";
import { toPlain } from "../views/style.ts";
import { offered } from "./actions.ts";
import type { Problem, Ring } from "./http/backend.ts";
import { problemOf } from "./problem.ts";
import { versionOf } from "./shown.ts";

/** One command that the page started. It belongs to the server, so closing the tab does not end it. */
export interface Job {
  id: string;
  command: string;
  /** The last thing that it said about its work. */
  progress?: string;
  result?: { text: string; exit: number } | Problem;
}

export interface Jobs {
  start(request: unknown): Promise<Job>;
  list(): Job[];
  ended(): Promise<unknown>;
}

const ENDED_KEPT = 50;

export function createJobs(session: Session, repo: Repo, ring: (ring: Ring) => void): Jobs {
  const all = new Map<Job, Promise<void>>();
  return {
    async start(request) {
      const { command: name, input, shown } = (request ?? {}) as Record<string, unknown>;
      const command = commands.find((each) => each.name === name && offered.some((action) => action === name));
      if (!command) throw usageError("the page offers no such command", `it offers ${offered.join(", ")}`);
      const given = { ...(input as object) };
      const { id } = parseInput(command, given);
      if (name === "accept" || name === "verdict") await requireAsShown(contextFor(session, repo), id, shown);
      const job: Job = { id: randomId("j"), command: command.name };
      const progress = (text: string) => {
        job.progress = toPlain(text).trim();
        ring("jobs");
      };
      const run = async () => {
        job.result = await execute({ ...session, progress }, { command, given }, (own) => contextFor(own, repo)).then(
          ({ text, exit = 0 }) => ({ text: toPlain(text), exit }),
          (thrown) => problemOf(session, thrown).body,
        );
        for (const old of [...all.keys()].filter(({ result }) => result).slice(0, -ENDED_KEPT)) all.delete(old);
        ring("journal");
        ring("jobs");
      };
      all.set(job, run());
      return job;
    },
    list: () => [...all.keys()],
    ended: () => Promise.all(all.values()),
  };
}

async function requireAsShown(context: Context, id: unknown, shown: unknown): Promise<void> {
  if (!id) throw usageError("the page must name what it showed");
  if (shown === versionOf((await look(context)).state, id)) return;
  throw new CollabError(`${id} has changed since the page showed it`, { hint: "close this, and look at it again" });
}
