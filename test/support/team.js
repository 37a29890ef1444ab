import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { createRepository, createWorld, kill, projectRoot } from "./world.js";

export const TRAILER = "Collab-Status: read-only";

export const edit = (value) => ({ "app.js": `export const value = ${value};\n` });

export const blocker = (title, more = {}) => ({
  severity: "high",
  file: "app.js",
  line: 1,
  title,
  detail: `${title}, in detail.`,
  ...more,
});
export const approves = (more = {}) => ({
  status: "APPROVED",
  summary: "Fine.",
  findings: [],
  earlier: "fixed",
  ...more,
});
export const objects = (findings, more = {}) => ({
  status: "CHANGES_REQUESTED",
  summary: "Not yet.",
  findings,
  ...more,
});

export const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 25 });

/**
 * A repository on which `init` has run, with scripted agents (see scripted-agent.js) that approve unless told otherwise.
 * `agents` maps each name to more config for it. Each agent is a shell in its worktree, with `script` and `calls`.
 */
export async function createTeam({
  agents = { ada: {}, bob: {} },
  config = {},
  files = {},
  world: options,
  repository,
  before,
} = {}) {
  const world = createWorld(options);
  const scripts = join(world.root, "scripts");
  mkdirSync(scripts);
  const person = await createRepository(world, {
    files: { "app.js": "export const value = 0;\n", ...files },
    ...repository,
  });
  const command = [process.execPath, join(projectRoot, "test/support/scripted-agent.js"), scripts];
  const configured = Object.fromEntries(Object.entries(agents).map(([name, more]) => [name, { command, ...more }]));
  await person.commit("Add the config", { ".gitcollabrc.json": JSON.stringify({ agents: configured, ...config }) });
  await before?.(person, world);
  const live = join(person.path, ".git/collab/live");
  const team = {
    world,
    person,
    /** Lets the steps with this `gate` go on. */
    open: (gate) => writeFileSync(join(scripts, gate), ""),
    events: async (type) => (await person.json("log")).filter((event) => !type || event.type === type),
    changes: async () => (await person.json("status")).changes,
    /** The processes that hold claims now. All of them were started by this test. */
    workers: () => (existsSync(live) ? readdirSync(live) : []).flatMap((name) => alivePid(join(live, name))),
    idle: () => eventually(() => team.workers().length === 0 || Promise.reject(new Error("a worker is running"))),
    /** Resolves once no process at all is left, not even a worker that a hook has only just started. */
    quiet: () =>
      eventually(() => world.processes().length + team.workers().length === 0 || Promise.reject(new Error("busy"))),
  };
  onTestFinished(async () => {
    for (const pid of team.workers()) kill(pid, "SIGTERM");
    await team.idle();
    await eventually(
      () => world.processes().filter((pid) => kill(pid)).length === 0 || Promise.reject(new Error("busy")),
    );
    world.remove();
  });
  await person.gitcollab("init", "--yes", "--local");
  for (const name of Object.keys(agents)) {
    const shell = world.at(`${person.path}.collab/${name}`);
    const file = (suffix) => join(scripts, `${name}.${suffix}`);
    team[name] = {
      ...shell,
      /** One step for each turn of this kind; the last repeats. */
      script(turn, ...steps) {
        writeFileSync(file(turn), JSON.stringify(steps));
        rmSync(file(`${turn}.played`), { force: true });
      },
      calls: () =>
        existsSync(file("calls"))
          ? readFileSync(file("calls"), "utf8")
              .split("\n")
              .slice(0, -1)
              .map((line) => JSON.parse(line))
          : [],
      /** Resolves to the call once that many have begun. */
      called: (count = 1) =>
        eventually(() => team[name].calls()[count - 1] ?? Promise.reject(new Error(`${name} was not called`))),
      /** A handoff by plain git. Gives the commit. */
      commitHandoff: (edits, message = "Change the app", ...flags) =>
        shell.commit(`${message}\n\n${TRAILER}`, edits, ...flags),
      handoff(edits, message = "Change the app", ...flags) {
        shell.write(edits);
        return shell.gitcollab("handoff", "-m", message, "--wait", ...flags);
      },
    };
  }
  return team;
}

export function isAlive(pid) {
  try {
    process.kill(pid, 0);
    // A process that has ended may linger as a zombie where nothing reaps it.
    return !existsSync(`/proc/${pid}/stat`) || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

function alivePid(heartbeat) {
  try {
    const { pid } = JSON.parse(readFileSync(heartbeat, "utf8"));
    return isAlive(pid) ? [pid] : [];
  } catch {
    return [];
  }
}
