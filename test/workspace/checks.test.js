import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { localPath } from "../../src/git/repo.ts";
import { findCachedChecks } from "../../src/workspace/checks.ts";
import { storePass } from "../../src/workspace/checks-cache.ts";
import { freshProject } from "./project.js";

const brief = (results) => results.map(({ name, exitCode, cached }) => `${name} ${exitCode}${cached ? " cached" : ""}`);

test("checks run in order, and only passes are cached", async () => {
  const checks = { test: "echo 1 failing; test -f fixed", lint: "echo clean >&2" };
  const { check, person, project, activities } = await freshProject({ config: { checks } });
  const cached = async () => findCachedChecks(project, await person.git("rev-parse", "HEAD^{tree}"));
  expect(await check()).toMatchObject([
    { name: "test", command: checks.test, exitCode: 1, output: "1 failing" },
    { name: "lint", exitCode: 0, output: "clean" },
  ]);
  expect(activities.map(({ kind }) => kind)).toEqual(["run", "ran", "run", "ran"]);
  expect([brief(await check()), await cached()]).toEqual([["test 1", "lint 0 cached"], undefined]);
  await person.commit("Fix", { fixed: "" });
  expect(brief(await check())).toEqual(["test 0", "lint 0"]);
  await person.commit("Same tree");
  expect(brief(await cached())).toEqual(["test 0 cached", "lint 0 cached"]);
  project.config.setup = "true";
  expect(await cached()).toBeUndefined();
});

test("a pass does not outlive a change to an included file", async () => {
  const files = { ".gitignore": ".env\n", ".worktreeinclude": ".env\n" };
  const { check, person } = await freshProject({ files, config: { checks: { test: "grep -q on .env" } } });
  person.write({ ".env": "MODE=on" });
  expect([brief(await check()), brief(await check())]).toEqual([["test 0"], ["test 0 cached"]]);
  person.write({ ".env": "MODE=off" });
  expect(brief(await check())).toEqual(["test 1"]);
});

test("a check that is run alone still gets what earlier checks build", async () => {
  const checks = { build: "touch built", test: "test -f built", lint: "true" };
  const { check, runsOf } = await freshProject({ config: { checks } });
  await check("HEAD", { only: ["build"] });
  expect([brief(await check("HEAD", { only: ["test"] })), runsOf("true")]).toEqual([["test 0"], 0]);
});

test("the cache is bounded", async () => {
  const { project } = await freshProject();
  for (let key = 0; key < 600; key++) storePass(project, String(key), { exitCode: 0 });
  expect(readdirSync(localPath(project.repo, "passes")).length).toBeLessThanOrEqual(500);
});

test.each([true, false])("a check gets no model key, and prints no secret (sandbox: %s)", async (enabled) => {
  const { check, person } = await freshProject({
    env: { ANTHROPIC_API_KEY: "dummy-anthropic", OPENAI_API_KEY: "dummy-openai", DEPLOY_TOKEN: "dummy-deploy-1" },
    files: { ".gitignore": ".env\n", ".worktreeinclude": ".env\n" },
    config: {
      checks: { env: 'echo "[$ANTHROPIC_API_KEY$OPENAI_API_KEY] $DEPLOY_TOKEN"; cat app/.env' },
      sandbox: { enabled, env: ["DEPLOY_*", "*_KEY"] },
    },
  });
  person.write({ "app/.env": "MODE=development\nSIGNING=h8Zq31xxPw\n" });
  expect((await check())[0].output).toBe("[] [redacted]\nMODE=development\nSIGNING=[redacted]");
});

test("a check that hangs fails at the time limit, and a cancel throws", async () => {
  const { check, project } = await freshProject({ config: { checks: { slow: "sleep 60" }, turnTimeoutMs: 700 } });
  expect(await check()).toMatchObject([{ exitCode: 124, output: expect.stringContaining("turnTimeout") }]);
  project.config.turnTimeoutMs = 60_000;
  await expect(check("HEAD", { signal: AbortSignal.timeout(700) })).rejects.toThrow(/abort/i);
});

test("a workspace package that only the handoff breaks fails the check", async () => {
  const files = {
    ".gitignore": "node_modules\n",
    "package.json": JSON.stringify({ name: "root", workspaces: ["lib"] }),
    "lib/package.json": JSON.stringify({ name: "lib", version: "1.0.0" }),
    "lib/index.js": "",
  };
  const config = { setup: "npm install --offline --no-audit", checks: { test: `node -e 'require("lib")'` } };
  const { check, addAgent, runsOf } = await freshProject({ files, config });
  await (await addAgent()).commit("Break", { "lib/index.js": "throw 1" });
  expect([brief(await check("main")), brief(await check("collab/claude"))]).toEqual([["test 0"], ["test 1"]]);
  expect(runsOf(config.setup)).toBe(1);
});

test("what setup compiled from one commit does not make another pass", async () => {
  const config = { setup: "mkdir dist && cp app.sh dist", checks: { test: "sh dist/app.sh" } };
  const { check, person } = await freshProject({ files: { "app.sh": "exit 0" }, config });
  expect(brief(await check())).toEqual(["test 0"]);
  await person.commit("Break", { "app.sh": "exit 1" });
  expect(brief(await check())).toEqual(["test 1"]);
});

test("after the checks, a reviewer reads the commit and not their edits", async () => {
  const { check, person } = await freshProject({ config: { checks: { lint: "echo rewritten > README.md" } } });
  await check();
  expect(person.read("../project.collab/pool/review-1/README.md")).toBe("# Project\n");
});

test("a pass on another commit than the one asked for is not kept", async () => {
  const config = { checks: { test: "git checkout -q HEAD~" }, sandbox: { enabled: false } };
  const { check, person, project } = await freshProject({ config });
  await person.commit("Two", { "a.txt": "" });
  await expect(check()).rejects.toThrow(/moved to another commit/);
  expect(findCachedChecks(project, await person.git("rev-parse", "HEAD^{tree}"))).toBeUndefined();
});
