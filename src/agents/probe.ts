import { tmpdir } from "node:os";
import type { Agent, CliName } from "../model/config.ts";
import type { Env } from "../system/env.ts";
import { failureText, type ProcessResult, runProcess } from "../system/process.ts";
import { accountSettings, claudeSandboxGap } from "./adapters/claude-setup.ts";
import { agentEnvironment } from "./environment.ts";
import { installCommand, isInstalled, notInstalled } from "./installed.ts";
import { launch } from "./launcher.ts";
import { vendors } from "./vendors.ts";

interface Problem {
  severity: "error" | "warning";
  text: string;
  fix: string;
}

export interface Probe {
  starts: boolean;
  version?: string;
  problems: Problem[];
}

type Run = (...argv: string[]) => Promise<ProcessResult>;

/** What would stop this agent or surprise its user, found without a model call. */
export async function probeAgent(agent: Agent, env: Env): Promise<Probe> {
  if (!isInstalled(agent, env)) return { starts: false, problems: [{ severity: "error", ...notInstalled(agent) }] };
  // Any argument could make an unknown program start work, so it is only looked for.
  if (agent.program.kind !== "cli") return { starts: true, problems: [] };
  const { cli } = agent.program;
  const added = cli === "claude" ? accountSettings(agent, env).env : {};
  const run: Run = (...argv) =>
    runProcess({ ...launch(agent, argv, env, added), cwd: env.TMPDIR || tmpdir(), timeoutMs: 30_000 });

  const started = await run(cli, "--version");
  if (started.exitCode !== 0) {
    const text = `\`${[...agent.launcher, cli].join(" ")} --version\` failed: ${reasonOf(started)}`;
    return {
      starts: false,
      problems: [{ severity: "error", text, fix: `install it with \`${installCommand(cli)}\`` }],
    };
  }
  const version = /\d+\.\d+\.\d+/.exec(started.stdout)?.[0];
  const keys = vendors[cli].apiKeys.filter((name) => agentEnvironment(agent, env, added)[name]);
  const problems = await Promise.all([
    versionProblem(cli, version),
    loginProblem(cli, keys, run),
    sandboxProblem(agent, cli, env, run),
    billingProblem(agent, keys),
  ]);
  return { starts: true, version, problems: problems.filter((problem) => problem !== undefined) };
}

function versionProblem(cli: CliName, version: string | undefined): Problem | undefined {
  const { tested, npmPackage } = vendors[cli];
  const isOlder = !version || version.localeCompare(tested, "en", { numeric: true }) < 0;
  if (!isOlder && Number.parseInt(version, 10) === Number.parseInt(tested, 10)) return undefined;
  return warning(
    `${cli} is at ${version ?? "an unknown version"}, and gitcollab was tested with ${tested}`,
    `if its turns fail, run \`npm install -g ${npmPackage}@${tested}\``,
  );
}

/** A warning only: neither CLI's status command knows of every way to reach a model. */
async function loginProblem(cli: CliName, keys: string[], run: Run): Promise<Problem | undefined> {
  const { loginStatus, login } = vendors[cli];
  if (!loginStatus || keys.length > 0 || (await run(cli, ...loginStatus)).exitCode === 0) return undefined;
  return warning(`${cli} is not logged in`, `run \`${login}\`, unless it reaches its model through another provider`);
}

async function sandboxProblem(agent: Agent, cli: CliName, env: Env, run: Run): Promise<Problem | undefined> {
  const cannotTest = `${agent.name} cannot run tests`;
  const gap = cli === "claude" && claudeSandboxGap(agent, env);
  if (gap) return warning(`${cannotTest}: ${gap.text}`, gap.fix);
  const trial = process.platform === "linux" && vendors[cli].sandboxTrial;
  const tried = trial && (await run(...trial));
  if (!tried || tried.exitCode === 0) return undefined;
  return warning(
    `${cannotTest}, since its sandbox does not start: ${reasonOf(tried)}`,
    "allow unprivileged user namespaces, which a container or AppArmor may forbid",
  );
}

function billingProblem({ name, withholdEnv }: Agent, keys: string[]): Problem | undefined {
  if (keys.length === 0) return undefined;
  return warning(
    `${keys.join(" and ")} is set, so ${name}'s turns may be billed by use in place of a subscription`,
    `to withhold it, run \`gitcollab config set agents.${name}.withholdEnv '${JSON.stringify([...withholdEnv, ...keys])}'\``,
  );
}

function warning(text: string, fix: string): Problem {
  return { severity: "warning", text, fix };
}

function reasonOf(result: ProcessResult): string {
  return result.ending === "timeout" ? "no answer in 30 seconds" : failureText(result);
}
