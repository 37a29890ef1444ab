import spawn from "cross-spawn";
import type { CliName } from "../../model/config.ts";
import { CollabError } from "../../system/errors.ts";
import { exitCodeOf } from "../../system/process.ts";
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
  const child = spawn(argv[0] ?? "", argv.slice(1), { cwd, env, stdio: "inherit" });
  // Ctrl-C reaches the CLI by itself, and means whatever the CLI takes it to mean.
  const forward = (signal: NodeJS.Signals) => signal !== "SIGINT" && child.kill(signal);
  const signals = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
  for (const signal of signals) process.on(signal, forward);
  const ending = await new Promise<number | Error>((resolve) => {
    child.on("error", resolve).on("exit", (code, signal) => resolve(exitCodeOf(code, signal)));
  });
  for (const each of signals) process.off(each, forward);
  takeBack?.();
  if (typeof ending === "number") return ending;
  throw new CollabError(`${agent.name} did not start: ${ending.message}`, { hint: "run `gitcollab doctor`" });
}
