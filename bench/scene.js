import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createRepository, createWorld, projectRoot } from "../test/support/world.js";
import { counted } from "./timing.js";

export const TRAILER = ["-m", "Collab-Status: read-only"];
export const APPROVAL = { status: "APPROVED", summary: "Fine.", findings: [] };
const finding = { severity: "high", file: "app.js", line: 1, title: "It counts twice", detail: "" };
export const OBJECTION = { status: "CHANGES_REQUESTED", summary: "No.", findings: [finding] };
/** A turn that lasts until it is cancelled. */
export const ENDLESS = "exec sleep 3600";

export function answering(answer) {
  return `echo '${JSON.stringify(answer)}'`;
}

/**
 * Yields the rows of `measure(scene)`, in a repository that is set up with the agents ada and bob. They are one line
 * of sh, so their own start costs next to nothing; `script(turn, code)` sets what they do, and at first they approve.
 */
export async function* inScene({ files = 20, events = 0, config = {} }, measure) {
  const world = createWorld();
  const agents = world.at("agents");
  try {
    const script = (turn, code) => agents.write({ [turn]: `${code}\n` });
    script("review", answering(APPROVAL));
    const agent = { command: ["/bin/sh", "-c", ': >"$0/started"; . "$0/$GITCOLLAB_TURN"', agents.path] };
    const settings = { agents: { ada: agent, bob: agent }, limits: { turns: 10_000 }, ...config };
    const person = await createRepository(world, { files: { ".gitcollabrc.json": JSON.stringify(settings) } });
    await addFiles(person, files);
    const fill = [join(projectRoot, "bench/fill.js"), person.path, String(events)];
    const landedFile = events && execFileSync(process.execPath, fill, { env: world.env, encoding: "utf8" }).trim();
    await person.ok("init", "--yes", "--local");
    const ada = world.at(`${person.path}.collab/ada`);
    let edits = 0;
    const edit = (shell = ada) => {
      shell.write({ "app.js": `export const edits = ${++edits};\n` });
      return shell.git("add", "app.js");
    };
    const idle = async () => {
      if ((await lingering(world, 120_000)).length > 0) throw new Error("a process did not end");
    };
    yield* measure({ world, person, ada, agents, landedFile, script, edit, idle });
  } finally {
    for (const pid of await lingering(world, 1000)) process.kill(pid);
    await lingering(world, 10_000);
    world.remove();
  }
}

/** Yields the rows of `measure(scene, rounds, size)` for a small repository and for the largest. Each has a remote. */
export async function* inSmallAndLarge({ slowRounds, files, events }, measure) {
  const large = `${counted(files, "files")}, ${counted(events.at(-1), "events")}`;
  for (const [size, sizes] of [
    ["small", { events: events[0] }],
    [large, { files, events: events.at(-1) }],
  ]) {
    yield* inScene(sizes, async function* (scene) {
      await scene.world.at(".").git("init", "--quiet", "--bare", "remote.git");
      await scene.person.git("remote", "add", "origin", scene.world.at("remote.git").path);
      yield* measure(scene, slowRounds, size);
    });
  }
}

/** The world's processes that have not ended within that time. */
export async function lingering(world, ms) {
  for (const deadline = performance.now() + ms; ; await sleep(10)) {
    const left = world.processes();
    if (left.length === 0 || performance.now() > deadline) return left;
  }
}

/** For a command whose success is another exit code than 0. */
export async function exits(expected, running) {
  const { code, stdout, stderr } = await running;
  if (code !== expected) throw new Error(`exited ${code}, not ${expected}\n${stdout}${stderr}`);
  return stdout;
}

async function addFiles(person, count) {
  const files = Array.from({ length: count }, (_, at) => {
    const text = `export const part = ${at};\n`;
    return `M 100644 inline src/${at % 23}/${at % 29}/part-${at}.js\ndata ${text.length}\n${text}`;
  });
  const commit = "commit refs/heads/main\ncommitter Tester <tester@example.com> 1767225600 +0000\ndata 5\nFill\n";
  const input = `${commit}from refs/heads/main^0\n${files.join("")}`;
  await exits(0, person.run("git", ["fast-import", "--quiet"], { input }));
  await person.git("reset", "--quiet", "--hard");
}
