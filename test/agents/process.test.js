import { spawn } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { expect, test, vi } from "vitest";
import { runProcess } from "../../src/system/process.ts";
import { freshWorld } from "../support/fresh-world.js";
import { projectRoot } from "../support/world.js";

const sh = (world, script, more = {}) =>
  runProcess({ argv: ["sh", "-c", script], cwd: world.root, env: world.env, ...more });

async function isAlive(world, pid) {
  const { stdout } = await world.at(".").run("ps", ["-o", "state=", "-p", String(pid).trim()]);
  return /^[^Z\s]/.test(stdout.trim());
}

// A child in its own session that ignores SIGTERM, holds the pipes, and whose parent is gone.
const runaway = `node -e 'const child = require("child_process").spawn("sh", ["-c", "trap \\"\\" TERM; exec sleep 60"],
  { detached: true, stdio: "inherit" }); child.unref(); console.log(child.pid)'`;

test("gives the exit code, both streams and each line", async () => {
  const lines = [];
  const onLine = (line, stream) => lines.push(`${stream}:${line}`);
  const result = await sh(freshWorld(), "printf 'é\\r\\n\\nlast'; echo oops >&2; exit 3", { onLine });
  expect(result).toMatchObject({ ending: "exited", exitCode: 3, stdout: "é\r\n\nlast", stderr: "oops\n" });
  expect(lines.sort()).toEqual(["stderr:oops", "stdout:", "stdout:last", "stdout:é"]);
});

test("passes on nothing of its own environment", async () => {
  const world = freshWorld();
  const { stdout } = await runProcess({ argv: ["env"], cwd: world.root, env: { PATH: world.bin } });
  expect(stdout).toMatch(/^PATH=.*\nGITCOLLAB_TREE_\w+=1\n$/);
});

test("2 MB of input arrives, or may be ignored", async () => {
  const world = freshWorld();
  const input = "x".repeat(2_000_000);
  expect((await sh(world, "wc -c", { input })).stdout.trim()).toBe("2000000");
  expect(await sh(world, "exit 0", { input })).toMatchObject({ ending: "exited", exitCode: 0 });
});

test("a missing program or folder is an ending", async () => {
  const { root, env } = freshWorld();
  expect((await runProcess({ argv: ["absent"], cwd: root, env })).ending).toBe("missing");
  expect((await runProcess({ argv: ["sh"], cwd: join(root, "gone"), env })).stderr).toContain("gone");
});

test("a chatty child keeps its tail, and ends only where all of stdout is needed", async () => {
  const world = freshWorld();
  const chatty = await sh(world, "head -c 30000000 /dev/zero; echo end");
  expect([chatty.ending, chatty.output.length, chatty.output.slice(-4)]).toEqual(["exited", 65536, "end\n"]);
  expect((await sh(world, "cat /dev/zero", { maxStdout: 1000 })).ending).toBe("flooded");
});

test("a time-out ends the child", async () => {
  expect(await sh(freshWorld(), "sleep 60", { timeoutMs: 50 })).toMatchObject({ ending: "timeout", exitCode: 143 });
});

test("cancelling ends a runaway descendant", async () => {
  const world = freshWorld();
  const stop = new AbortController();
  const result = await sh(world, `${runaway}; sleep 60`, { signal: stop.signal, onLine: () => stop.abort() });
  expect(result.ending).toBe("cancelled");
  expect(await isAlive(world, result.stdout)).toBe(false);
});

test("a descendant left after a normal exit is ended", async () => {
  const world = freshWorld();
  const result = await sh(world, runaway);
  expect(result).toMatchObject({ ending: "exited", exitCode: 0, stdout: expect.stringMatching(/^\d+\n$/) });
  expect(await isAlive(world, result.stdout)).toBe(false);
});

test("the tree ends when its runner is killed", async () => {
  const world = freshWorld();
  const options = { argv: ["sh", "-c", `${runaway} > pid; touch ready; sleep 60`], cwd: world.root, env: world.env };
  const outfile = join(world.root, "runner.cjs");
  const contents = `require("./src/system/process.ts").runProcess(${JSON.stringify(options)})`;
  await build({ stdin: { contents, resolveDir: projectRoot }, bundle: true, minify: true, platform: "node", outfile });
  const runner = spawn(process.execPath, [outfile], { env: world.env });
  await vi.waitUntil(() => existsSync(join(world.root, "ready")), 20_000);
  const pid = readFileSync(join(world.root, "pid"), "utf8");
  expect(await isAlive(world, pid)).toBe(true);
  runner.kill("SIGKILL");
  await vi.waitUntil(async () => !(await isAlive(world, pid)), 20_000);
});
