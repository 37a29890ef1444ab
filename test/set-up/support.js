import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { vi } from "vitest";
import { freshWorld } from "../support/fresh-world.js";
import { createRepository } from "../support/world.js";

export const trailer = "Collab-Status: read-only";
export const twoAgents = { agents: { ann: { command: ["true"] }, bob: { command: ["true"] } } };

/** A repository with a committed config, before `init`. */
export async function configured({ config = twoAgents, files = {}, world = freshWorld(), ...options } = {}) {
  const all = { "README.md": "# Project\n", ".gitcollabrc.json": JSON.stringify(config), ...files };
  const person = await createRepository(world, { files: all, ...options });
  return { world, person, agent: (name) => world.at(`${person.path}.collab/${name}`) };
}

/** The same after `init`, with `ann` as a shell in that agent's worktree. */
export async function setUp(options) {
  const made = await configured(options);
  await made.person.ok("init", "--yes");
  return { ...made, ann: made.agent("ann") };
}

export function has(shell, file = ".") {
  return existsSync(join(shell.path, file));
}

/** Rewrites one of the settings at the top of the installed hook script. */
export async function setHookSetting(shell, name, value) {
  const path = join(await shell.git("rev-parse", "--path-format=absolute", "--git-common-dir"), "collab/hook.sh");
  writeFileSync(path, readFileSync(path, "utf8").replace(new RegExp(`^${name}=.*`, "m"), `${name}='${value}'`));
}

/** Puts a recorder in gitcollab's place, to show which of the hooks' starts go on. It exits with `$RECORDER_EXIT`. */
export async function recordStarts(world, shell) {
  const [recorder, log] = [join(world.root, "recorder.cjs"), join(world.root, "starts")];
  writeFileSync(log, "");
  writeFileSync(
    recorder,
    `const { appendFileSync, readFileSync } = require("node:fs");
    if (process.argv[3] === "post-commit-early") {
      try {
        require("node:fs").unlinkSync((process.env.GIT_DIR ?? ".git") + "/collab-ticket");
        process.exit();
      } catch {}
    }
    const start = { args: process.argv.slice(2).join(" ").replace("-early", ""), cwd: process.cwd(), stdin: readFileSync(0, "utf8") };
    const finish = () => {
      appendFileSync(${JSON.stringify(log)}, JSON.stringify(start) + "\\n");
      console.error("recorder ran");
      process.exit(Number(process.env.RECORDER_EXIT ?? 0));
    };
    const gate = process.env.RECORDER_GATE;
    if (gate) setInterval(() => require("node:fs").existsSync(gate) && finish(), 10);
    else finish();`,
  );
  await setHookSetting(shell, "launcher", recorder);
  const all = () =>
    readFileSync(log, "utf8")
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  return {
    all,
    /** Waits for this many starts of one hook, and gives them. */
    of: (hook, count = 1) =>
      vi.waitUntil(
        () => {
          const starts = all().filter(({ args }) => args === `hook ${hook}`);
          return starts.length >= count && starts;
        },
        { timeout: 20_000, interval: 10 },
      ),
  };
}

/** A hook that says on stderr that it ran. */
export function saying(text) {
  return `#!/bin/sh\necho "${text}" >&2\n`;
}
