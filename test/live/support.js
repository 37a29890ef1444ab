import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { createTeam, eventually } from "../support/team.js";

/** A command that keeps running, and is ended with the test. */
export function keepRunning(shell, args, options) {
  const running = shell.run("gitcollab", args, options);
  onTestFinished(async () => {
    running.child.kill();
    await running;
  });
  return running;
}

/** Calls a hook as an agent's CLI does. */
export function hook(shell, name, call) {
  return keepRunning(shell, ["hook", name], { input: JSON.stringify(call) });
}

// Logs each call. As a session it stays until it is signalled, unless it is given an exit code.
const standIn = `#!/usr/bin/env node
const { appendFileSync, existsSync, rmSync } = require("node:fs");
const args = process.argv.slice(2);
const [log, jam] = ["calls", "jam"].map((name) => process.env.HOME + "/" + name);
if (["--version", "login", "auth", "sandbox"].includes(args[0])) process.exit(args[0] === "sandbox" ? 1 : 0);
if (args[0] === "queue" && existsSync(jam)) {
  rmSync(jam);
  process.exit(1);
}
appendFileSync(log, JSON.stringify({ args, cwd: process.cwd(), env: process.env, pid: process.pid }) + "\\n");
if (args.at(-2) === "exit") process.exit(Number(args.at(-1)));
if (args[0] !== "queue") setInterval(() => {}, 1000);
`;

/** A team whose ada is a stand-in for this vendor's interactive CLI. */
export async function createLiveTeam(cli, { ada, ...options } = {}) {
  const team = await createTeam({
    agents: { ada: { command: undefined, cli, ...ada }, bob: {} },
    before: (_, world) => world.at(world.bin).write({ [cli]: standIn }),
    ...options,
  });
  const log = join(team.world.home, "calls");
  const calls = () => (existsSync(log) ? readFileSync(log, "utf8").split("\n").slice(0, -1).map(JSON.parse) : []);
  const called = (count) => eventually(() => calls()[count - 1] ?? Promise.reject(new Error(`no call ${count}`)));
  async function openAda() {
    const count = calls().length + 1;
    const running = keepRunning(team.person, ["open", "ada"]);
    const call = await called(count);
    return { running, call, inside: team.ada.with(call.env) };
  }
  return { ...team, calls, called, openAda };
}
