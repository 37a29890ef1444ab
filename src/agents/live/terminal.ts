import { constants } from "node:os";
import type { CliName } from "../../model/config.ts";
import { CollabError } from "../../system/errors.ts";
import { option } from "../adapter.ts";
import { agentEnvironment } from "../environment.ts";
import { launch } from "../launcher.ts";
import { claudeWiring } from "./claude.ts";
import { codexWiring } from "./codex.ts";
import { geminiWiring, kimiWiring, opencodeWiring } from "./others.ts";
import { lendFile } from "./session-file.ts";
import type { LiveSession, Wiring } from "./wiring.ts";

const wirings: Record<CliName, Wiring> = {
  claude: claudeWiring,
  codex: codexWiring,
  gemini: geminiWiring,
  opencode: opencodeWiring,
  kimi: kimiWiring,
};

/** Runs the agent's interactive CLI on this process's terminal, and gives its exit code. */
export async function runInTerminal(cli: CliName, session: LiveSession, args: string[]): Promise<number> {
  const { execa } = await import("execa");
  const { agent, cwd } = session;
  const identity = { GITCOLLAB_AGENT: agent.name, GITCOLLAB_SESSION: session.holder, PWD: cwd };
  const wired = wirings[cli]({ ...session, env: agentEnvironment(agent, session.env, identity) });
  const takeBack = wired.file && lendFile(cwd, wired.file);
  if (wired.file && !takeBack)
    session.note(
      `${cli} gets no MCP server, since ${wired.file.folder} has files of the project's own; its shell can run gitcollab`,
    );
  const given = [...agent.args, ...args];
  const model = given.some((word) => /^(-m$|--model\b)/.test(word)) ? undefined : agent.model;
  const words = [cli, ...(wired.args ?? []), ...option("--model", model), ...given];
  const { argv, env } = launch(agent, words, session.env, { ...identity, ...wired.env });
  const options = { cwd, env, extendEnv: false, stdio: "inherit", reject: false, forceKillAfterDelay: false } as const;
  const child = execa(argv[0] ?? "", argv.slice(1), options);
  // Ctrl-C reaches the CLI by itself, and means whatever the CLI takes it to mean.
  const forward = (signal: NodeJS.Signals) => signal !== "SIGINT" && child.kill(signal);
  const signals = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
  for (const signal of signals) process.on(signal, forward);
  const { exitCode, signal, originalMessage } = await child;
  for (const each of signals) process.off(each, forward);
  takeBack?.();
  if (exitCode !== undefined) return exitCode;
  if (signal) return 128 + constants.signals[signal];
  throw new CollabError(`${agent.name} did not start: ${originalMessage}`, { hint: "run `gitcollab doctor`" });
}
