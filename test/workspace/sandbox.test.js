import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { describeSandbox } from "../../src/workspace/sandbox/detect.ts";
import { freshProject, has } from "./project.js";
import { testSandbox } from "./sandbox-suite.js";

testSandbox("bubblewrap", { extraTools: ["bwrap"] });

test("a check can write to /tmp and start a sandbox of its own", async ({ skip }) => {
  const nested = "bwrap --unshare-user --unshare-pid --ro-bind / / --dev /dev cat /tmp/note";
  const { check, person } = await freshProject({
    config: { checks: { test: `echo nested > /tmp/note && ${nested}` } },
  });
  // A sandbox without a /proc of its own cannot hold another. That is so when root runs this suite as a check.
  const trial = await person.run("bwrap", "--unshare-user --unshare-pid --bind / / --proc /proc true".split(" "));
  if (trial.stderr.includes("Can't mount proc")) skip();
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

test("the built command confines set-up and checks, until the config turns that off", async () => {
  const { person } = await freshProject();
  const config = {
    setup: `touch "${person.path}/by-setup"; true`,
    checks: { test: `touch "${person.path}/by-check"` },
  };
  const init = async (sandbox) => {
    person.write({ ".gitcollabrc.json": JSON.stringify({ ...config, sandbox }) });
    const { stdout, stderr } = await person.gitcollab("init", "--yes");
    return [has(person, "by-setup"), has(person, "by-check"), stdout + stderr];
  };
  expect(await init(true)).toEqual([false, false, expect.stringContaining("in a sandbox (bubblewrap)")]);
  expect(await init(false)).toEqual([true, true, expect.stringContaining("unconfined")]);
});

test("a program that is linked onto PATH runs, and its neighbours stay hidden", async () => {
  const { check, world } = await freshProject({ config: { checks: { test: "tool; script" } } });
  world.at("home").write({
    "apps/tool-2/bin/tool": '#!/bin/sh\ncat "$(dirname "$(readlink -f "$0")")/../data"\n',
    "apps/tool-2/data": "data ",
    "dotfiles/script": `#!/bin/sh\ncat ${world.home}/dotfiles/token 2>/dev/null || echo hidden\n`,
    "dotfiles/token": "visible",
  });
  symlinkSync("tool-2", join(world.home, "apps/current"));
  symlinkSync(join(world.home, "apps/current/bin/tool"), join(world.bin, "tool"));
  symlinkSync(join(world.home, "dotfiles/script"), join(world.bin, "script"));
  expect(await check()).toMatchObject([{ output: "data hidden" }]);
});
