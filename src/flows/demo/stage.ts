import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { type Env, omitEnv } from "../../system/env.ts";
import { writeAtomically } from "../../system/files.ts";
import { removeTree } from "../../system/folders.ts";
import { guardTree, newTreeMark } from "../../system/process-tree.ts";
import { agentScript } from "./agent-script.ts";
import { firstFiles } from "./project.ts";

/** A throwaway repository, and an environment that has none of the user's settings or keys. */
export interface Stage {
  root: string;
  project: string;
  env: Env;
}

const author = { name: "Demo", email: "demo@localhost" };
const passedOn = /^(TZ|LANG|SystemRoot|ComSpec|PATHEXT)$/i;
/** Workers detach themselves, so only the mark in their environment finds them. */
const NO_LEADER = -1;

/** Ends every process that `play` left, and removes the folder unless `play` succeeded and it is to be kept. */
export async function withStage<T>(outer: Env, keep: boolean, play: (stage: Stage) => Promise<T>): Promise<T> {
  const root = fs.realpathSync(fs.mkdtempSync(join(outer.TMPDIR || tmpdir(), "gitcollab-demo-")));
  const mark = newTreeMark();
  const env = {
    ...omitEnv(outer, (name) => !passedOn.test(name)),
    PATH: [dirname(process.execPath), outer.PATH].filter(Boolean).join(delimiter),
    HOME: join(root, "home"),
    TMPDIR: join(root, "home"),
    GIT_CONFIG_NOSYSTEM: "1",
    [mark]: "1",
  };
  const stage = { root, project: join(root, "bills"), env };
  const processes = guardTree(NO_LEADER, mark);
  let isKept = false;
  try {
    await createProject(stage);
    const result = await play(stage);
    isKept = keep;
    return result;
  } finally {
    await processes.end();
    if (!isKept) removeTree(root);
  }
}

export function writeFiles(folder: string, files: Record<string, string>): void {
  for (const [name, text] of Object.entries(files)) writeAtomically(join(folder, name), text);
}

async function createProject({ root, project: dir }: Stage): Promise<void> {
  const { init, setConfig, add, commit } = await import("isomorphic-git");
  const agent = { command: [process.execPath, join(root, "home", "scripted-agent.mjs")] };
  const config = {
    base: "main",
    agents: { "scripted-a": agent, "scripted-b": agent },
    checks: { test: "node test.js" },
    // All the code is the demo's own, and it has to run where the machine allows no sandbox.
    sandbox: false,
  };
  const files = { ...firstFiles, ".gitcollabrc.json": `${JSON.stringify(config, null, 2)}\n` };
  writeFiles(join(root, "home"), { "scripted-agent.mjs": agentScript });
  writeFiles(dir, files);
  await init({ fs, dir, defaultBranch: "main" });
  for (const [key, value] of Object.entries(author)) await setConfig({ fs, dir, path: `user.${key}`, value });
  await add({ fs, dir, filepath: Object.keys(files) });
  await commit({ fs, dir, author, message: "Start a library for sharing bills" });
}
