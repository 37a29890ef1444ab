import { relative, resolve } from "node:path";
import type { Readable } from "node:stream";
import type { Usage } from "../model/events/parts.ts";
import { tailOf } from "../model/text.ts";
import type { Env } from "../system/env.ts";
import { isWithin } from "../system/files.ts";
import type { Scratch } from "./scratch.ts";
import type { Turn } from "./turn.ts";

/** Describes how one kind of agent takes a turn, and fills in the report as its output arrives. */
export type Adapter = (turn: Turn, report: Report, scratch: Scratch) => Invocation | Promise<Invocation>;

export interface Invocation {
  /** Without the agent's launcher. */
  argv: string[];
  /** By default the turn's checkout. */
  cwd?: string;
  /** Laid over the turn's environment. */
  env?: Env;
  input: string | Readable;
  /** Gets each JSON object that the agent prints on a line of its own. Without it, stdout is the answer. */
  onEvent?: (event: never) => void;
  onStderr?: (line: string) => void;
  /** For a server, which does not exit by itself: settles once the report is complete. */
  finished?: Promise<void>;
}

export interface Report {
  /** Set only once the agent has said that its turn is complete. */
  answer?: string;
  error?: string;
  usage: Omit<Usage, "durationMs">;
}

/** Only the person's setting lets a turn out of its sandbox, and never one that reads. */
export function isUnconfined({ agent, access }: Turn): boolean {
  return access === "write" && agent.sandbox === "off";
}

export function option(flag: string, value: string | undefined): string[] {
  return value === undefined ? [] : [flag, value];
}

/** As much of the end of a tool's output as a transcript keeps. */
export function excerpt(output: string): string {
  return tailOf(output, 4000);
}

export function shownPath(cwd: string, path: string): string {
  const absolute = resolve(cwd, path);
  return isWithin(cwd, absolute) ? relative(cwd, absolute) || "." : path;
}
