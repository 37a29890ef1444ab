import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { describeSandbox } from "../../src/workspace/sandbox/detect.ts";
import { freshProject } from "./project.js";
import { testSandbox } from "./sandbox-suite.js";

testSandbox("bubblewrap", { extraTools: ["bwrap"] });

// A sandbox without a /proc of its own cannot hold another. That is so when root runs this suite as a check.
const canMountProc =
  spawnSync("bwrap", "--unshare-user --unshare-pid --bind / / --proc /proc true".split(" ")).status === 0;

test.runIf(canMountProc)("a check can write to /tmp and start a sandbox of its own", async () => {
  const nested = "bwrap --unshare-user --unshare-pid --ro-bind / / --dev /dev cat /tmp/note";
  const { check } = await freshProject({ config: { checks: { test: `echo nested > /tmp/note && ${nested}` } } });
  expect(await check()).toMatchObject([{ exitCode: 0, output: "nested" }]);
});

test("a sandbox that cannot start is an error with a fix, never a failed check", async () => {
  const { check, world, project } = await freshProject({ extraTools: [], config: { checks: { test: "true" } } });
  world.at(".").write({ "bin/bwrap": "#!/bin/sh\necho 'bwrap: No permissions to create new namespace' >&2; exit 1\n" });
  await expect(check()).rejects.toMatchObject({
    message: expect.stringMatching(/cannot start: bwrap: No permissions/),
    hint: expect.stringMatching(/user namespaces/),
  });
  expect(await describeSandbox(project)).toEqual({ text: expect.stringMatching(/cannot run.*user namespaces/) });
});

test("with no sandbox, checks run and the person is told", async () => {
  const { check, project } = await freshProject({ extraTools: [], config: { checks: { test: "true" } } });
  expect(await check()).toMatchObject([{ exitCode: 0 }]);
  expect(await describeSandbox(project)).toEqual({ text: expect.stringMatching(/has no sandbox.*bubblewrap/) });
});
