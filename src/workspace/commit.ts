import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Checkout } from "../git/checkout.ts";
import {
  type CommitCommand,
  type CommitSettings,
  commitToScratch,
  commitWithHooks,
  commitWithoutHooks,
  readCommitSettings,
} from "../git/commit-command.ts";
import { resolveRevision } from "../git/refs.ts";
import type { Project } from "../git/repo.ts";
import { gitError } from "../git/run.ts";
import { commitHooks, presentCommitHooks } from "../git/scratch-hooks.ts";
import { stageChanges } from "../git/stage.ts";
import { placeOf } from "../git/worktree-list.ts";
import { runProcess } from "../system/process.ts";
import { withCommitLocks } from "./commit-locks.ts";
import { findUserHooksDir } from "./hooks/user-hooks.ts";
import { privateFileTest } from "./include.ts";
import { awaitMove, undoInterruptedMove } from "./move.ts";
import { sandboxFolder } from "./pool-paths.ts";
import { runConfined, withTempFolder } from "./sandbox/run.ts";
import { summarise, type Watch } from "./sandbox/script.ts";

type Refused = { ok: false; hookOutput: string };
export type Committed = { ok: true; commit: string } | Refused;

/** Stages everything but the person's included files, and gives the tree. */
export async function stageAll({ repo }: Project, worktree: Checkout): Promise<string> {
  await awaitMove(worktree);
  return withCommitLocks(repo, worktree, async (until) => {
    await undoInterruptedMove(repo, worktree, { until });
    return stageChanges(placeOf(repo, worktree), privateFileTest(worktree));
  });
}

/** Commits all work. With `confine`, the user's hooks run in the sandbox, on a stand-in for the git dir. */
export async function commitAll(
  project: Project,
  worktree: Checkout,
  message: string,
  { confine, skipHooks, ...watch }: Watch & { confine: boolean; skipHooks?: boolean },
): Promise<Committed> {
  const place = placeOf(project.repo, worktree);
  // Hooks that append a trailer count on the final newline.
  const text = message.endsWith("\n") ? message : `${message}\n`;
  await stageAll(project, worktree);
  if (!confine && !skipHooks) return commit(project, worktree, commitWithHooks(place), text, watch);
  const settings = await readCommitSettings(place);
  const vetted = skipHooks ? text : await runHooksConfined(project, worktree, text, settings, watch);
  if (typeof vetted !== "string") return vetted;
  return commit(project, worktree, commitWithoutHooks(place, settings), vetted, watch);
}

async function commit(
  project: Project,
  worktree: Checkout,
  { argv, env }: CommitCommand,
  input: string,
  { signal }: Watch,
): Promise<Committed> {
  const { repo, config } = project;
  const timeoutMs = config.turnTimeoutMs;
  const options = { argv, cwd: worktree.path, env: { ...repo.env, ...env }, input, timeoutMs, signal };
  const result = await withCommitLocks(repo, worktree, () => runProcess(options));
  const { exitCode, output } = summarise(project, result, signal);
  const head = exitCode === 0 && (await resolveRevision(placeOf(repo, worktree), "HEAD"));
  return head ? { ok: true, commit: head } : refusal(exitCode, output);
}

/** Gives the message as the hooks left it, with their edits staged. */
async function runHooksConfined(
  project: Project,
  worktree: Checkout,
  input: string,
  { configHooks, identity }: CommitSettings,
  { signal, onActivity }: Watch,
): Promise<string | Refused> {
  const { repo } = project;
  const hooksDir = await findUserHooksDir(project, worktree);
  const hasConfigHooks = configHooks.some(({ name, event }) => commitHooks.includes(event) && !/gitcollab/.test(name));
  if (presentCommitHooks(hooksDir).length === 0 && !hasConfigHooks) return input;
  const runHooks = async (scratch: string) => {
    const place = { ...placeOf(repo, worktree), gitDir: worktree.gitDir };
    const command = await commitToScratch(repo, place, scratch, { hooksDir, identity });
    // Hook managers keep their scripts and programs in the person's checkout.
    const reach = { read: [repo.home, ...(hooksDir ? [hooksDir] : [])], write: [scratch] };
    onActivity({ kind: "run", command: "commit hooks" });
    const result = await runConfined(project, worktree, { ...command, ...reach, input, signal });
    const { exitCode, output } = summarise(project, result, signal);
    onActivity({ kind: "ran", command: "commit hooks", exitCode, output });
    if (exitCode !== 0) return refusal(exitCode, output);
    const messageFile = join(scratch, "COMMIT_EDITMSG");
    // As a link, it would have a file from outside the sandbox read into the message.
    if (!lstatSync(messageFile, { throwIfNoEntry: false })?.isFile()) return refusal(1, "a hook removed the message");
    await stageAll(project, worktree);
    return readFileSync(messageFile, "utf8");
  };
  // Not in /tmp, which may be mounted noexec: git would then skip the hooks.
  return withTempFolder(project, runHooks, sandboxFolder(project, worktree.path));
}

/** Git exits with 1 when a hook refuses, and with 128 when it fails itself. */
function refusal(code: number, output: string): Refused {
  if (code === 128) throw gitError(["commit"], { code, stderr: output, stdout: "", truncated: false });
  return { ok: false, hookOutput: output };
}
