import { spawn } from "node:child_process";
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import which from "which";

export const projectRoot = fileURLToPath(new URL("../..", import.meta.url));
export const launcher = join(projectRoot, "bin/gitcollab.js");

// The only programs on a world's PATH, so that no agent CLI of the machine's can be started.
const tools = `git sh bash env cat ls rm mv cp mkdir touch sleep sed grep awk tr head tail wc sort uname dirname
  basename readlink mktemp chmod ln true false expr cut find xargs date ps setsid npm npx`.split(/\s+/);

/** A temporary folder with its own HOME, PATH and git config. Nothing of the machine's environment is passed on. */
export function createWorld({ extraTools = [], env: extraEnv = {} } = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "gitcollab-test-")));
  const [home, bin, tmp] = ["home", "bin", "tmp"].map((name) => join(root, name));
  for (const folder of [home, bin, tmp]) mkdirSync(folder);
  for (const tool of [...tools, ...extraTools]) {
    const path = which.sync(tool, { nothrow: true });
    if (path) symlinkSync(path, join(bin, tool));
  }
  symlinkSync(process.execPath, join(bin, "node"));
  symlinkSync(launcher, join(bin, "gitcollab"));
  writeFileSync(
    join(home, ".gitconfig"),
    "[user]\nname = Tester\nemail = tester@example.com\n[init]\ndefaultBranch = main\n[gc]\nauto = 0\n[maintenance]\nauto = false\n",
  );
  const env = { HOME: home, PATH: bin, TMPDIR: tmp, TZ: "UTC", LANG: "C.UTF-8", GIT_CONFIG_NOSYSTEM: "1", ...extraEnv };
  return {
    root,
    home,
    bin,
    env,
    /** A shell in a folder of this world. */
    at: (path, more = {}) => shellAt(resolve(root, path), { ...env, ...more }),
    /** The ids of the processes that this world's commands have started and that still run. Known on Linux only. */
    processes: () => processesWith(`TMPDIR=${tmp}`),
    remove: () => rmSync(root, { recursive: true, force: true, maxRetries: 20, retryDelay: 50 }),
  };
}

function processesWith(variable) {
  const hasIt = (pid) => {
    try {
      return readFileSync(`/proc/${pid}/environ`, "utf8").split("\0").includes(variable);
    } catch {
      return false;
    }
  };
  const pids = process.platform === "linux" ? readdirSync("/proc").filter((name) => /^\d+$/.test(name)) : [];
  return pids.filter(hasIt).map(Number);
}

/** The process may have ended by itself in the meantime. */
export function kill(pid, signal = "SIGKILL") {
  try {
    return process.kill(pid, signal);
  } catch {
    return false;
  }
}

function shellAt(path, env) {
  /** Resolves to `{ code, stdout, stderr }`; the promise has the process as `child`. */
  const run = (program, args = [], { input = "" } = {}) => {
    const child = spawn(program, args, { cwd: path, env });
    const result = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"]) {
      child[name].setEncoding("utf8").on("data", (text) => {
        result[name] += text;
      });
    }
    child.stdin.on("error", () => {}).end(input);
    const ended = new Promise((done, fail) => child.on("error", fail).on("close", (code) => done({ ...result, code })));
    return Object.assign(ended, { child, output: result });
  };
  const must = async (program, args) => {
    const { code, stdout, stderr } = await run(program, args);
    if (code !== 0) throw new Error(`${program} ${args.join(" ")} exited ${code}\n${stdout}${stderr}`);
    return stdout.trimEnd();
  };
  const shell = {
    path,
    env,
    run,
    with: (more) => shellAt(path, { ...env, ...more }),
    /** These two throw on failure, and give stdout. */
    git: (...args) => must("git", args),
    ok: (...args) => must("gitcollab", args),
    gitcollab: (...args) => run("gitcollab", args),
    json: async (...args) => JSON.parse((await run("gitcollab", [...args, "--json"])).stdout),
    read: (file) => readFileSync(join(path, file), "utf8"),
    write(files) {
      for (const [file, content] of Object.entries(files)) {
        mkdirSync(dirname(join(path, file)), { recursive: true });
        writeFileSync(join(path, file), content, { mode: String(content).startsWith("#!") ? 0o755 : 0o644 });
      }
    },
    async commit(message, files = {}, ...flags) {
      shell.write(files);
      await shell.git("add", "-A");
      await shell.git("commit", "-q", "--allow-empty", "-m", message, ...flags);
      return shell.git("rev-parse", "HEAD");
    },
  };
  return shell;
}

/** A repository with one commit on its first branch. */
export async function createRepository(
  world,
  { name = "project", files = { "README.md": "# Project\n" }, flags = [] } = {},
) {
  await world.at(".").git("init", "-q", ...flags, name);
  const shell = world.at(name);
  await shell.commit("Start", files);
  return shell;
}
