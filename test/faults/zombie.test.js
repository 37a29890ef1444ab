import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { isProcessAlive } from "../../src/system/process-life.ts";
import { eventually } from "../support/team.js";

test.runIf(process.platform === "linux")("a process that has ended is dead, though nothing reaps it", async () => {
  const parent = spawn("sh", ["-c", "sleep 600 & echo $!; exec sleep 600"], { env: { PATH: "/usr/bin:/bin" } });
  onTestFinished(() => parent.kill());
  const pid = Number(await once(parent.stdout, "data"));
  await eventually(() => expect(readFileSync(`/proc/${parent.pid}/comm`, "utf8")).toBe("sleep\n"));
  expect(isProcessAlive(pid)).toBe(true);
  process.kill(pid, "SIGKILL");
  await eventually(() => expect(readFileSync(`/proc/${pid}/stat`, "utf8")).toContain(") Z "));
  expect(isProcessAlive(pid)).toBe(false);
});
