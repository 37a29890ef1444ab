// The fault tests at their full size: node bench/soak.js [--kills 500] [--agents 16] [--handoffs 1000] [--seed 1]
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

const sizes = { kills: "500", agents: "16", handoffs: "1000", seed: "1" };
const options = Object.fromEntries(
  Object.entries(sizes).map(([name, size]) => [name, { type: "string", default: size }]),
);
const env = { ...process.env, SOAK_STRIDE: "1" };
for (const [name, value] of Object.entries(parseArgs({ options }).values)) {
  if (!/^[1-9]\d*$/.test(value)) throw new Error(`--${name} must be a whole number, 1 or more`);
  env[`SOAK_${name.toUpperCase()}`] = value;
}

const tests = ["kills", "every-writer", "crowd"].map((name) => `test/faults/${name}.test.js`);
const vitest = ["node_modules/vitest/vitest.mjs", "run", "--maxWorkers=1", "--reporter=verbose", ...tests];
const cwd = fileURLToPath(new URL("..", import.meta.url));
for (const args of [["scripts/build.js"], vitest]) {
  const { status } = spawnSync(process.execPath, args, { cwd, env, stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}
