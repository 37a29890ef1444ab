// Runs the tests that need real agent CLIs. Its arguments go to vitest.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const clis = join(root, "test/real-agents/clis");
const vitest = [process.execPath, "node_modules/vitest/vitest.mjs", "run", "-c", "test/real-agents/vitest.config.js"];
const loopbackOnly = ["sh", "-c", 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"', "sh"];

if (!isInstalled()) run(["npm", "ci", "--no-audit", "--no-fund"], clis);
run([...isolation(), ...vitest, ...process.argv.slice(2)], root);

function isInstalled() {
  return Object.entries(manifest(clis).dependencies).every(
    ([name, version]) => manifest(join(clis, "node_modules", name))?.version === version,
  );
}

function manifest(folder) {
  const path = join(folder, "package.json");
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : undefined;
}

/** The words that put a command into a network namespace of its own, where this machine allows one. */
function isolation() {
  const prefix = [["--net"], ["--net", "--map-root-user"]]
    .map((flags) => ["unshare", ...flags, ...loopbackOnly])
    .find(([program, ...args]) => spawnSync(program, [...args, "true"]).status === 0);
  if (!prefix)
    console.warn("No network namespace can be made here, so the CLIs can reach more than the scripted model.");
  return prefix ?? [];
}

function run([program, ...args], cwd) {
  const { status } = spawnSync(program, args, { cwd, stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}
