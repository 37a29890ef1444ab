import { existsSync } from "node:fs";
import { stripVTControlCharacters } from "node:util";
import ms from "ms";
import type { Agent, CliName } from "../model/config.ts";
import { tailOf } from "../model/text.ts";
import { steadyMs } from "../system/clock.ts";
import { messageOf } from "../system/errors.ts";
import { type ProcessResult, runProcess } from "../system/process.ts";
import type { Adapter, Invocation, Report } from "./adapter.ts";
import { command } from "./adapters/command.ts";
import { classifyFailure } from "./failure.ts";
import { launch } from "./launcher.ts";
import { watchLeftovers } from "./leftovers.ts";
import { createScratch } from "./scratch.ts";
import type { Turn, TurnFailure, TurnResult } from "./turn.ts";
import { vendors } from "./vendors.ts";

type Outcome = { ok: true; answer: string } | { ok: false; cause: TurnFailure; error: string };

const longestAnswer = 8 * 1024 * 1024;
const longestError = 2000;

const presets: Record<CliName, () => Promise<Adapter>> = {
  claude: async () => (await import("./adapters/claude.ts")).claude,
  codex: async () => (await import("./adapters/codex.ts")).codex,
  gemini: async () => (await import("./adapters/gemini.ts")).gemini,
  opencode: async () => (await import("./adapters/opencode.ts")).opencode,
  kimi: async () => (await import("./adapters/kimi.ts")).kimi,
};

/** Runs one headless turn to its end. Whatever goes wrong with the agent comes back as a result. */
export async function runTurn(turn: Turn): Promise<TurnResult> {
  const startedAt = steadyMs();
  const report: Report = { usage: {} };
  const scratch = createScratch(turn.env);
  const removeLeftovers = watchLeftovers(turn.cwd);
  let outcome: Outcome;
  try {
    const invocation = await (await adapterFor(turn.agent))(turn, report, scratch);
    outcome = await judge(turn, report, await execute(turn, invocation, report));
  } catch (error) {
    outcome = failure("error", `${turn.agent.name} could not be started: ${messageOf(error)}`);
  } finally {
    scratch.remove();
    removeLeftovers();
  }
  return { ...outcome, usage: { durationMs: Math.round(steadyMs() - startedAt), ...report.usage } };
}

async function adapterFor({ program }: Agent): Promise<Adapter> {
  if (program.kind === "cli") return presets[program.cli]();
  return program.kind === "acp" ? (await import("./adapters/acp.ts")).acp(program.argv) : command(program.argv);
}

async function execute(turn: Turn, invocation: Invocation, report: Report): Promise<ProcessResult> {
  const { onEvent, onStderr, finished } = invocation;
  const done = new AbortController();
  void finished?.then(() => done.abort());
  const result = await runProcess({
    ...launch(turn.agent, invocation.argv, turn.env, invocation.env),
    cwd: invocation.cwd ?? turn.cwd,
    input: invocation.input,
    timeoutMs: turn.timeoutMs,
    signal: AbortSignal.any([turn.signal, done.signal]),
    maxStdout: onEvent ? undefined : longestAnswer,
    onLine(line, stream) {
      try {
        if (stream === "stderr") onStderr?.(line);
        else if (onEvent && line.startsWith("{")) onEvent(JSON.parse(line) as never);
      } catch {
        // Other output, or an event in a shape that a later release has. A turn with no answer fails anyway.
      }
    },
  });
  if (!onEvent && !isRefusal(turn, result)) report.answer = result.stdout;
  const hungUp = result.ending === "cancelled" && !turn.signal.aborted;
  return hungUp ? { ...result, ending: "exited", exitCode: 0 } : result;
}

/** A wrapper script often exits 0 after printing its CLI's quota or login message where JSON was due. */
function isRefusal({ schema }: Turn, { stdout, output }: ProcessResult): boolean {
  return Boolean(schema) && !stdout.includes("{") && output.length < 500 && classifyFailure(output) !== "error";
}

async function judge(turn: Turn, report: Report, result: ProcessResult): Promise<Outcome> {
  const { agent, cwd, timeoutMs } = turn;
  switch (result.ending) {
    case "cancelled":
      return failure("cancelled", `${agent.name}'s turn was cancelled`);
    case "timeout":
      return failure("timeout", `${agent.name} did not finish within ${ms(timeoutMs, { long: true })}`);
    case "flooded":
      return failure("error", `${agent.name} printed an answer of more than ${longestAnswer / 1024 ** 2} MB`);
    case "missing": {
      const { text, fix } = (await import("./installed.ts")).notInstalled(agent);
      return existsSync(cwd) ? failure("missing", `${text}; ${fix}`) : failure("error", `${cwd} no longer exists`);
    }
    case "exited":
      if (result.exitCode !== 0 || report.error || report.answer === undefined) return explain(agent, report, result);
      return { ok: true, answer: report.answer };
  }
}

function explain({ name, program }: Agent, report: Report, { exitCode, output, stderr }: ProcessResult): Outcome {
  // A CLI's stdout holds the files that it read, whose words say nothing of why it failed.
  const said = report.error ?? (program.kind === "command" ? output : stderr);
  const reason = tailOf(stripVTControlCharacters(said).trim(), longestError);
  const what = report.error ? "failed" : exitCode === 0 ? "ended without an answer" : `exited with code ${exitCode}`;
  const cause = exitCode === 127 ? "missing" : classifyFailure(reason);
  const fix = cause === "login" && program.kind === "cli" ? ` (to log in, run \`${vendors[program.cli].login}\`)` : "";
  return failure(cause, `${name} ${what}${reason && `: ${reason}`}${fix}`);
}

function failure(cause: TurnFailure, error: string): Outcome {
  return { ok: false, cause, error };
}
