import { delimiter } from "node:path";
import { type Approved, readApproved } from "../config/approved.ts";
import { openRepo, type Project, type Repo } from "../git/repo.ts";
import { type Caller, identifyCaller } from "../model/caller.ts";
import { type Agent, defaultConfig, findAgent } from "../model/config.ts";
import { type Env, withoutGitLocals } from "../system/env.ts";
import { CollabError, usageError } from "../system/errors.ts";
import { findOwner } from "../workspace/owner.ts";

/** Questions for a person at a terminal. */
export interface Prompter {
  confirm(question: string, byDefault: boolean): Promise<boolean>;
  choose<Key extends string>(question: string, choices: Record<Key, string>): Promise<Key>;
  text(question: string): Promise<string>;
}

/** What a surface (terminal, MCP, web page or hook) lends to the code below it. */
export interface Session {
  surface: "cli" | "mcp" | "web" | "hook";
  /** The caller takes `data`, not `text`. */
  wantsData: boolean;
  cwd: string;
  env: Env;
  /** Aborts on Ctrl-C, or when the call is cancelled. */
  signal: AbortSignal;
  now(): Date;
  /** A line about work under way. Never the result. */
  progress(text: string): void;
  /** Part of the result, from a command that keeps running: `data` with `--json`, and otherwise `text`. */
  emit(part: { data: unknown; text: string }): void;
  /** Replaces all that is on the screen. Nothing without a terminal. */
  redraw?(text: string): void;
  /** The heartbeat of the `open` or MCP connection that the caller lives in. Its claims end with it. */
  holder?: string;
  /** Nothing without a terminal. */
  prompter?: Prompter;
}

export interface Context extends Session, Project {
  caller: Caller;
  /** Nothing before `init`; `config` then holds the defaults. */
  approved: Approved | undefined;
}

export async function openContext(session: Session): Promise<Context> {
  const { cwd } = session;
  const env = withoutGitLocals(session.env);
  // A worker starts in the git dir, which git with `safe.bareRepository=explicit` opens only by name.
  const isInGitDir = session.surface === "hook" && session.env.GIT_DIR === cwd;
  const repo = await openRepo(cwd, isInGitDir ? { ...env, GIT_DIR: cwd } : env);
  return contextFor(session, { ...repo, env });
}

/** Reads the approved config afresh, and starts no git. */
export function contextFor(session: Session, found: Repo): Context {
  const approved = readApproved(found);
  const config = approved?.config ?? defaultConfig;
  const folders = [found.env.PATH, approved?.path].flatMap((path) => path?.split(delimiter) ?? []);
  const env = { ...found.env, PATH: [...new Set(folders.filter(Boolean))].join(delimiter) };
  const repo = { ...found, env };
  const owner = findOwner({ repo, config }, { path: repo.cwd, gitDir: repo.ownGitDir });
  return { ...session, env, repo, config, approved, caller: identifyCaller(config, env, owner) };
}

export function requireAgent({ config }: Project, name: string): Agent {
  const agent = findAgent(config, name);
  if (agent) return agent;
  const known = config.agents.map((each) => each.name).join(", ");
  throw usageError(
    `there is no agent named ${name}`,
    known ? `the agents are ${known}` : "add one with `gitcollab agent add <name> --cli <cli>`",
  );
}

export function requireBuilder({ config }: Context, name: string): void {
  const role = findAgent(config, name)?.role ?? "builder";
  if (role === "builder") return;
  throw new CollabError(`${name} is a ${role}, and cannot hand off`, {
    hint: `it becomes a builder once each builder has run \`gitcollab agent promote ${name}\``,
  });
}

export function requireReviewer(context: Context, typed: string, writers: string[]): string {
  const { name, role } = requireAgent(context, typed);
  if (writers.includes(name)) throw usageError(`${name} cannot review its own work`, "name another agent");
  if (role === "final-reviewer")
    throw usageError(`${name} is a final reviewer, and is asked once the others approve`, "name another agent");
  return name;
}
