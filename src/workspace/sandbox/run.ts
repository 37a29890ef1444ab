import { mkdirSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Checkout } from "../../git/checkout.ts";
import type { Project } from "../../git/repo.ts";
import type { Env } from "../../system/env.ts";
import { CollabError } from "../../system/errors.ts";
import { realPathOf, removeTree } from "../../system/folders.ts";
import { type ProcessResult, runProcess } from "../../system/process.ts";
import { allowedEnvironment, withoutModelKeys } from "./environment.ts";
import { buildPolicy, type Reach } from "./policy.ts";
import { findSandbox, type SandboxTool } from "./tools.ts";

interface Command extends Reach {
  argv: string[];
  env?: Env;
  input?: string;
  signal?: AbortSignal;
}

// A sandbox that cannot start exits like a command that fails. This line, printed from inside, tells them apart.
const STARTED = "gitcollab: the sandbox started";

/** Runs code that an agent may have written: in the sandbox, unless it is off or this machine has none. */
export async function runConfined(project: Project, checkout: Checkout, command: Command): Promise<ProcessResult> {
  const { repo, config } = project;
  const { argv, input, signal } = command;
  const common = { cwd: checkout.path, input, signal, timeoutMs: config.turnTimeoutMs };
  const sandbox = config.sandbox.enabled ? findSandbox(repo.env) : undefined;
  if (!sandbox) return runProcess({ ...common, argv, env: { ...withoutModelKeys(project), ...command.env } });

  return withTempFolder(project, async (temp) => {
    const env = { ...allowedEnvironment(project), ...command.env };
    const policy = buildPolicy(project, checkout, temp, env, command);
    const announced = ["/bin/sh", "-c", `echo "${STARTED}" >&2; exec "$@"`, "sh", ...argv];
    const start = async (tool: SandboxTool): Promise<ProcessResult> => {
      let hasStarted = false;
      const result = await runProcess({
        ...common,
        ...tool.wrap(sandbox.program, policy, announced, { ...env, HOME: policy.home, TMPDIR: policy.temp }),
        onLine: (line) => {
          hasStarted ||= line === STARTED;
        },
      });
      if (hasStarted) return { ...result, output: result.output.replace(`${STARTED}\n`, "") };
      if (result.ending === "cancelled") return result;
      if (tool.fallback?.after.test(result.output)) return start(tool.fallback.tool);
      throw new CollabError(`the sandbox (${tool.name}) cannot start: ${result.output.trim() || result.ending}`, {
        hint: `${tool.fix}; or the person can turn the sandbox off with \`gitcollab config set sandbox false\``,
      });
    };
    return start(sandbox.tool);
  });
}

export async function withTempFolder<T>(
  { repo }: Project,
  work: (folder: string) => Promise<T>,
  parent = repo.env.TMPDIR || tmpdir(),
): Promise<T> {
  mkdirSync(parent, { recursive: true });
  const folder = mkdtempSync(join(realPathOf(parent), "gitcollab-"));
  try {
    return await work(folder);
  } finally {
    removeTree(folder);
  }
}
