import { describe, expect, test } from "vitest";
import { classifyFailure } from "../../src/agents/failure.ts";
import { findInstalledClis, requireInstalled } from "../../src/agents/installed.ts";
import { launch, pathFor } from "../../src/agents/launcher.ts";
import { probeAgent } from "../../src/agents/probe.ts";
import { vendors } from "../../src/agents/vendors.ts";
import { dependencies } from "../real-agents/clis/package.json";
import { freshWorld } from "../support/fresh-world.js";
import { agentOf, checkoutFor } from "./take-turn.js";

async function script(text) {
  const world = freshWorld();
  return { ...world, ...(await checkoutFor(world, { kind: "command", argv: ["sh", "-c", text, "sh"] })) };
}

/** A world whose `cli` is a shell script. */
async function standIn(cli, text) {
  const world = freshWorld();
  world.at(world.bin).write({ [cli]: `#!/bin/sh\n${text}\n` });
  return { ...world, ...(await checkoutFor(world, { kind: "cli", cli })) };
}

describe("a command agent", () => {
  test("runs in the checkout, reads the prompt, and answers on stdout", async () => {
    const { take } = await script('echo thinking >&2; cat sum.js -; echo " $1 $GITCOLLAB_MODEL"');
    expect(await take({ agent: { args: ["two words"], model: "large" } })).toMatchObject({
      ok: true,
      answer: "export const sum = 1;\nLook at the sum. two words large\n",
      activity: [{ kind: "note", text: "thinking" }],
    });
  });

  test("gets no marker of the session that started it, and nothing that is withheld", async () => {
    const { take, env } = await script("env");
    const dropped = ["CLAUDECODE", "CODEX_THREAD_ID", "GEMINI_CLI", "GIT_AUTHOR_DATE", "GIT_DIR", "OPENAI_API_KEY"];
    const kept = ["GITCOLLAB_TURN", "CLAUDE_CODE_OAUTH_TOKEN", "CODEX_HOME"];
    const given = Object.fromEntries([...dropped, ...kept].map((name) => [name, "1"]));
    const { answer } = await take({ env: { ...env, ...given }, agent: { withholdEnv: ["OPENAI_API_KEY"] } });
    expect(Object.keys(given).filter((name) => answer.split("\n").includes(`${name}=1`))).toEqual(kept);
  });

  test("is not found in the checkout through a relative PATH entry", async () => {
    const { take, env, checkout } = await script("echo real");
    checkout.write({ sh: "#!/bin/sh\necho planted\n" });
    expect((await take({ env: { ...env, PATH: `.:${env.PATH}` } })).answer).toBe("real\n");
  });

  test.each([
    ["echo '{}'; echo broke >&2; exit 2", "error", /exited with code 2.*broke/s],
    ["echo 'Usage limit reached, resets at 3pm' >&2; exit 1", "quota", /resets at 3pm/],
    ["echo 'Not logged in'", "login", /Not logged in/],
    ["cat /dev/zero", "error", /more than 8 MB/],
  ])("`%s` fails as %s", async (text, cause, error) => {
    const { take } = await script(text);
    expect(await take({ schema: {} })).toMatchObject({ ok: false, cause, error: expect.stringMatching(error) });
  });

  test("may speak of rate limits in its answer", async () => {
    const { take } = await script(`echo '{"summary": "The rate limit is never reset."}'`);
    expect((await take({ schema: {} })).ok).toBe(true);
  });

  test("times out, and is not started once cancelled", async () => {
    const { take } = await script("sleep 60");
    expect((await take({ timeoutMs: 50 })).cause).toBe("timeout");
    expect((await take({ signal: AbortSignal.abort() })).cause).toBe("cancelled");
  });
});

describe("a CLI", () => {
  test("that is missing fails with how to install it", async () => {
    const world = freshWorld();
    const program = { kind: "cli", cli: "codex" };
    const { take } = await checkoutFor(world, program);
    expect(await take()).toMatchObject({
      cause: "missing",
      error: expect.stringContaining("install -g @openai/codex"),
    });
    expect(() => requireInstalled(agentOf(program), world.env)).toThrow("`codex` was not found");
    expect((await probeAgent(agentOf(program), world.env)).starts).toBe(false);
    expect(findInstalledClis(world.env)).toEqual([]);
  });

  test("whose output breaks off gives no answer", async () => {
    const message = JSON.stringify({ type: "item.completed", item: { type: "agent_message", text: "APPROVED" } });
    const { take } = await standIn("codex", `echo '${message}'; echo '{"type":"turn.comp'`);
    expect(await take()).toMatchObject({ ok: false, cause: "error", error: "codex ended without an answer" });
  });

  test("is probed for its release, its login and its sandbox", async () => {
    const { env } = await standIn("codex", '[ "$1" = --version ] && echo codex-cli 0.99.0');
    expect(findInstalledClis(env)).toEqual(["codex"]);
    const probe = await probeAgent(agentOf({ kind: "cli", cli: "codex" }), env);
    expect(probe).toMatchObject({ starts: true, version: "0.99.0" });
    const sandbox = process.platform === "linux" ? [expect.stringContaining("sandbox does not start")] : [];
    const texts = probe.problems.map(({ text }) => text);
    expect(texts).toEqual([expect.stringContaining("was tested with"), "codex is not logged in", ...sandbox]);
  });

  test("is said to be tested at the release that the tests install", () => {
    const stated = Object.values(vendors).map(({ npmPackage, tested }) => [npmPackage, tested]);
    expect(dependencies).toMatchObject(Object.fromEntries(stated));
  });
});

test("under WSL, words pass through no shell, variables are shared, and paths are translated", () => {
  const agent = agentOf({ kind: "cli", cli: "codex" }, { launcher: ["wsl", "-d", "Debian", "--"] });
  const { argv, env } = launch(agent, ["codex", "exec"], { GITCOLLAB_AGENT: "codex", OTHER: "1" });
  expect([argv.join(" "), env.WSLENV]).toEqual(["wsl -d Debian --exec codex exec", "GITCOLLAB_AGENT"]);
  expect(pathFor(agent, "C:\\My Work\\app")).toBe("/mnt/c/My Work/app");
  expect(pathFor(agent, "\\\\wsl.localhost\\Debian\\home\\app")).toBe("/home/app");
});

test.each([
  ["unexpected status 429", "quota"],
  ["You've hit your limit · resets 3pm", "quota"],
  ["Credit balance is too low", "quota"],
  ["Invalid API key · Please run /login", "login"],
  ["OAuth token has expired", "login"],
  ["TypeError at /app/error.js:429:401", "error"],
  ["write failed: Disk quota exceeded", "error"],
])("%j is a failure of kind %s", (text, cause) => {
  expect(classifyFailure(text)).toBe(cause);
});
