import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { constants } from "node:os";
import type { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { steadyMs } from "./clock.ts";
import type { Env } from "./env.ts";
import { lineSplitter, tail } from "./process-output.ts";
import { guardTree, newTreeMark } from "./process-tree.ts";

export interface ProcessOptions {
  argv: string[];
  cwd: string;
  /** The child's whole environment, but for one `GITCOLLAB_TREE_*` variable by which its descendants are found. */
  env: Env;
  /** Stdin is closed after it. A stream lets the caller answer what the child prints. */
  input?: string | Readable;
  timeoutMs?: number;
  signal?: AbortSignal;
  /** For a caller that needs all of stdout: a child that prints more characters than this ends as `flooded`. */
  maxStdout?: number;
  /** Gets each line without its ending. A line longer than 16 Mi characters comes in pieces. */
  onLine?: (line: string, stream: "stdout" | "stderr") => void;
}

export interface ProcessResult {
  ending: "exited" | "timeout" | "cancelled" | "missing" | "flooded";
  /** As a shell gives it: 127 for a program that did not start, 128 and the number of the signal that ended it. */
  exitCode: number;
  /** The last 1 Mi characters, or all of it within `maxStdout`. */
  stdout: string;
  /** The last 64 Ki characters, or why the program did not start. */
  stderr: string;
  /** The last 64 Ki characters of both streams, in the order of their arrival. */
  output: string;
  durationMs: number;
}

const stdoutTail = 1024 * 1024;
const shortTail = 64 * 1024;
const longestTimer = 2 ** 31 - 1;
const drainMs = 1000;

/** Runs a program to its end. Nothing that it started outlives the call, or gitcollab itself. */
export async function runProcess(options: ProcessOptions): Promise<ProcessResult> {
  const { argv, cwd, signal, timeoutMs } = options;
  // Windows needs help to start the `.cmd` shims that npm installs.
  const start = process.platform === "win32" ? (await import("cross-spawn")).default : spawn;
  if (signal?.aborted) return notStarted("cancelled", "");
  const startedAt = steadyMs();
  const mark = newTreeMark();
  const child = start(argv[0] ?? "", argv.slice(1), {
    cwd,
    env: { ...options.env, [mark]: "1" },
    detached: process.platform !== "win32",
    windowsHide: true,
  }) as ChildProcessWithoutNullStreams;
  const failure = new Promise<Error>((resolve) => child.on("error", resolve));
  if (child.pid === undefined)
    return notStarted("missing", existsSync(cwd) ? (await failure).message : `${cwd} does not exist`);
  child.stdin.on("error", () => {});
  if (typeof options.input === "object") options.input.pipe(child.stdin);
  else child.stdin.end(options.input);
  const tree = guardTree(child.pid, mark);

  let ending: ProcessResult["ending"] = "exited";
  const stop = (why: ProcessResult["ending"]) => {
    if (ending === "exited") ending = why;
    void tree.end();
  };
  const cancel = () => stop("cancelled");
  const timer = timeoutMs === undefined ? undefined : setTimeout(stop, Math.min(timeoutMs, longestTimer), "timeout");
  signal?.addEventListener("abort", cancel);
  const captured = capture(child, options, () => stop("flooded"));

  const exitCode = await new Promise<number>((resolve) =>
    child.once("exit", (code, killer) => resolve(exitCodeOf(code, killer))),
  );
  clearTimeout(timer);
  signal?.removeEventListener("abort", cancel);
  await tree.end();
  const text = await captured.finish();
  return { ending, exitCode, ...text, durationMs: Math.round(steadyMs() - startedAt) };
}

/** Why a program failed, in few words. */
export function failureText({ output, exitCode }: ProcessResult): string {
  return output.trim().slice(-300) || `exit code ${exitCode}`;
}

/** As a shell gives it. */
export function exitCodeOf(code: number | null, killer: NodeJS.Signals | null): number {
  return code ?? 128 + (killer ? constants.signals[killer] : 0);
}

function capture(child: Record<"stdout" | "stderr", Readable>, options: ProcessOptions, onFlood: () => void) {
  const { maxStdout, onLine } = options;
  const kept = { stdout: tail(maxStdout ?? stdoutTail), stderr: tail(shortTail), output: tail(shortTail) };
  let room = maxStdout ?? Number.POSITIVE_INFINITY;
  const closed = (["stdout", "stderr"] as const).map(async (name) => {
    const lines = onLine && lineSplitter((line) => onLine(line, name));
    child[name].setEncoding("utf8").on("data", (text: string) => {
      kept[name].add(text);
      kept.output.add(text);
      lines?.add(text);
      if (name === "stdout") room -= text.length;
      if (room < 0) onFlood();
    });
    await new Promise((resolve) => child[name].once("close", resolve));
    lines?.flush();
  });
  return {
    async finish() {
      // A process that hid from the search for descendants could keep the pipes open for ever.
      await Promise.race([Promise.all(closed), sleep(drainMs, undefined, { ref: false })]);
      child.stdout.destroy();
      child.stderr.destroy();
      await Promise.all(closed);
      return { stdout: kept.stdout.text(), stderr: kept.stderr.text(), output: kept.output.text() };
    },
  };
}

function notStarted(ending: "missing" | "cancelled", reason: string): ProcessResult {
  return { ending, exitCode: 127, stdout: "", stderr: reason, output: reason, durationMs: 0 };
}
