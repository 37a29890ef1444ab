import { isConfined } from "../../agents/confinement.ts";
import { requireInstalled } from "../../agents/installed.ts";
import { runInTerminal } from "../../agents/live/terminal.ts";
import { agentWorktreePath, localPath } from "../../git/repo.ts";
import type { Worktree } from "../../git/worktree-list.ts";
import type { Agent, CliName } from "../../model/config.ts";
import { becomeHolder, isHolderAlive } from "../../store/liveness.ts";
import { CollabError, usageError } from "../../system/errors.ts";
import { isPresent } from "../../system/folders.ts";
import {
  CACHE_FOLDER,
  HOOKS_PATH_FILE,
  INCLUDE_FILE,
  SCRIPT_FILE,
  STUB_FILE,
  STUBS_FOLDER,
} from "../../workspace/hooks/layout.ts";
import { type Context, contextFor } from "../context.ts";
import { attend } from "./attend.ts";
import { enterWorktree } from "./enter-worktree.ts";
import { passOverSettled, takeWakeUp } from "./wake.ts";
import { wakeCodex } from "./wake-codex.ts";

const commandFiles = ["config.json", INCLUDE_FILE, HOOKS_PATH_FILE, SCRIPT_FILE, STUB_FILE, STUBS_FOLDER, CACHE_FOLDER];

/** Gives the terminal to the agent's own CLI, and attends it until it exits. */
export async function openAgent(context: Context, agent: Agent, args: string[]) {
  const cli = requireOpenable(context, agent);
  const seat = becomeHolder(context.repo, seatOf(agent));
  try {
    const worktree = await enterWorktree(context, agent.name);
    context.signal.throwIfAborted();
    return { path: worktree.path, exitCode: await host(context, agent, cli, worktree, args) };
  } finally {
    seat.release();
  }
}

async function host(outer: Context, agent: Agent, cli: CliName, worktree: Worktree, args: string[]): Promise<number> {
  // A line printed now would tear the CLI's screen.
  const remarks = new Set<string>();
  const env = { ...outer.repo.env, GITCOLLAB_AGENT: agent.name };
  const repo = { ...outer.repo, cwd: worktree.path, ownGitDir: worktree.gitDir, env };
  const context = contextFor({ ...outer, progress: (text) => void remarks.add(text) }, repo);
  const attendance = attend(context);
  const { holder } = attendance;
  try {
    let prompt: string | undefined;
    if (cli === "claude") attendance.bePresent();
    if (cli === "codex") {
      await passOverSettled(context);
      if (args.length === 0) prompt = (await takeWakeUp(context, holder)).text;
      attendance.alongside((beside) => wakeCodex(beside, agent, attendance));
    }
    const note = (text: string) => outer.progress(`note: ${text}`);
    const guarded = commandFiles.map((name) => localPath(repo, name)).filter(isPresent);
    const session = { agent, cwd: worktree.path, env: context.env, holder, guarded, note };
    return await runInTerminal(cli, session, prompt ? [prompt] : args);
  } finally {
    await attendance.leave();
    for (const remark of remarks) outer.progress(remark);
  }
}

function requireOpenable(context: Context, agent: Agent): CliName {
  const { name, program } = agent;
  const { caller, repo } = context;
  if (program.kind !== "cli") {
    throw usageError(
      `${name} is a program of your own, and gitcollab does not know its interactive form`,
      `start it yourself in ${agentWorktreePath(context, name)}, with \`gitcollab watch\` in another terminal`,
    );
  }
  if ((caller.kind === "agent" && caller.headless) || isConfined(context.env, repo)) {
    throw new CollabError("an agent cannot be opened from inside another's turn or sandbox", {
      hint: `the person runs \`gitcollab open ${name}\` in a terminal of their own`,
    });
  }
  if (isHolderAlive(repo, seatOf(agent))) {
    throw new CollabError(`${name} is open in another terminal, and a worktree has one writer`, {
      hint: `go on there, or add a second agent with \`gitcollab agent add <name> --cli ${program.cli}\``,
    });
  }
  requireInstalled(agent, context.env);
  return program.cli;
}

function seatOf({ name }: Agent): string {
  return `open-${name}`;
}
