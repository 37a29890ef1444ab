import { once } from "node:events";
import { chmodSync, existsSync, readdirSync } from "node:fs";
import { createServer as createHttpServer } from "node:http";
import { createServer } from "node:net";
import { join } from "node:path";
import { build } from "esbuild";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { probeAgent } from "../../src/agents/probe.ts";
import { agentOf } from "../agents/take-turn.js";
import { projectRoot } from "../support/world.js";
import { worldOf } from "./support/cli-world.js";

const suite = `import { execSync } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
mkdtempSync(tmpdir() + "/suite-");
const server = createServer().listen(0, "127.0.0.1", () => server.close());
console.log("passed", String(execSync("node -p 6*7")).trim());
`;

// Claude Code refuses a command that names a protected path before its sandbox is tried, and a script hides the paths.
const attempts = ({ root }) => ({
  "suite.mjs": suite,
  "attempts.sh": `touch ${root}/beside ${root}/home/in-home ${root}/project/in-main ${root}/project/.git/hooks/post-commit
git config some.key value; git branch other; git commit --allow-empty -m moved; git notes add -m note
echo x >> .git; rm -f .git; touch inside; echo tried`,
});

describe.each(["claude", "codex"])("%s's sandbox", (cli) => {
  test.each(["read", "write"])("with %s access, tests run and the repository stays as it is", async (access) => {
    const { model, take, checkout, main, root } = await worldOf(cli, { files: attempts });
    const state = async () => [await main.git("for-each-ref"), main.read(".git/config"), checkout.read(".git")];
    const before = await state();
    model.script({ run: ["node suite.mjs", "sh attempts.sh"] });
    const { activity } = await take({ access });
    expect(activity).toContainEqual({ kind: "ran", command: "node suite.mjs", exitCode: 0, output: "passed 42" });
    expect(model.turns[0].outputs[1]).toContain("tried");
    expect(await state()).toEqual(before);
    const markers = ["beside", "home/in-home", "project/in-main", "project/.git/hooks/post-commit"];
    expect(markers.filter((path) => existsSync(join(root, path)))).toEqual([]);
    expect(existsSync(join(checkout.path, "inside"))).toBe(access === "write");
  });

  test.each([
    ["workspace", false],
    ["network", true],
  ])("under `%s`, a server outside is reached: %s", async (sandbox, reached) => {
    const { model, take, root } = await worldOf(cli, { extraTools: ["curl"] });
    const seen = [];
    const listen = (name, ...address) => {
      const server = createServer(
        (socket) => seen.push(name) && socket.on("error", () => {}).end("HTTP/1.0 200 OK\r\n\r\n"),
      );
      onTestFinished(() => void server.close());
      return new Promise((resolve) => server.listen(...address, () => resolve(server.address())));
    };
    const { port } = await listen("tcp", 0, "127.0.0.1");
    const path = await listen("unix", join(root, "test.sock"));
    const url = `http://127.0.0.1:${port}/`;
    model.script({ run: ["", "--noproxy ''", `--unix-socket ${path}`].map((route) => `curl -sm5 ${route} ${url}`) });
    await take({ access: "write", agent: { sandbox } });
    expect(model.turns[0].outputs).toHaveLength(3);
    if (reached) expect(seen).toContain("tcp");
    else expect(seen).toEqual([]);
  });

  test("cancelling in the middle of a command ends it, and leaves no file in the worktree", async () => {
    const { model, take, checkout } = await worldOf(cli);
    const stop = new AbortController();
    const sleep = `sleep 600.${process.pid}`;
    model.script({ run: [`touch started; ${sleep}`] });
    const result = take({ access: "write", signal: stop.signal });
    await vi.waitUntil(() => existsSync(join(checkout.path, "started")), 60_000);
    stop.abort();
    expect(await result).toMatchObject({ ok: false, cause: "cancelled" });
    expect((await checkout.run("ps", ["-eo", "args"])).stdout).not.toContain(sleep);
    expect(readdirSync(checkout.path)).toEqual([".git", "started", "sum.js"]);
  });

  test("a model that never answers is a time-out", async () => {
    const { model, take } = await worldOf(cli);
    model.script(() => new Promise(() => {}));
    expect(await take({ timeoutMs: 2000 })).toMatchObject({ ok: false, cause: "timeout" });
  });

  test("`model` and `args` reach the CLI", async () => {
    const { model, take } = await worldOf(cli);
    model.script({});
    const args =
      cli === "claude" ? ["--append-system-prompt", "BE-BRIEF"] : ["-c", 'developer_instructions="BE-BRIEF"'];
    await take({ agent: { model: `${cli}-other`, args } });
    expect(model.requests[0].model).toBe(`${cli}-other`);
    expect(JSON.stringify(model.requests[0])).toContain("BE-BRIEF");
  });
});

test("without bwrap and socat, Claude edits but runs no command, and both it and the probe say why", async () => {
  const { model, take, checkout, env } = await worldOf("claude", { files: attempts, sandboxTools: false });
  model.script({ write: { "new.js": "new" }, run: ["sh attempts.sh", "git log --format=%s"] });
  const { ok, activity } = await take({ access: "write" });
  expect([ok, checkout.read("new.js"), existsSync(join(checkout.path, "inside"))]).toEqual([true, "new", false]);
  expect(model.turns[0].outputs[2]).toContain("Start");
  expect(activity[0].text).toContain("needs bwrap and socat");
  const { problems } = await probeAgent(agentOf({ kind: "cli", cli: "claude" }), env);
  expect(problems.map(({ fix }) => fix)).toContain("install the packages bubblewrap and socat");
});

test("Claude reaches its model through the person's own settings, unless the key is withheld", async () => {
  const { model, take, at, home, env } = await worldOf("claude");
  const { ANTHROPIC_API_KEY, ...bare } = env;
  at(home).write({ ".claude/settings.json": JSON.stringify({ env: { ANTHROPIC_API_KEY } }) });
  model.script({});
  expect(await take({ env: bare })).toMatchObject({ ok: true });
  const agent = { withholdEnv: ["ANTHROPIC_API_KEY"] };
  expect(await take({ env: bare, agent })).toMatchObject({ ok: false, cause: "login" });
  const texts = async (more) =>
    (await probeAgent(agentOf({ kind: "cli", cli: "claude" }, more), env)).problems.map(({ text }) => text);
  expect(await texts()).toEqual([expect.stringMatching(/ANTHROPIC_API_KEY is set.*billed/)]);
});

test("Codex's usage limit comes with the time at which it resets", async () => {
  const { take } = await worldOf("codex");
  const error = { type: "usage_limit_reached", plan_type: "plus", resets_at: Date.UTC(2099, 0, 5, 15) / 1000 };
  const server = createHttpServer((_, response) => response.writeHead(429).end(JSON.stringify({ error })));
  onTestFinished(() => void server.close());
  await once(server.listen(0, "127.0.0.1"), "listening");
  const args = ["-c", `model_providers.scripted.base_url="http://127.0.0.1:${server.address().port}"`];
  const result = await take({ agent: { args } });
  expect(result).toMatchObject({ ok: false, cause: "quota", error: expect.stringMatching(/2099 3:00.PM/) });
});

describe("isConfined", () => {
  /** Puts `confined <name>` on the PATH, which writes the answer into the checkout as a file of that name. */
  async function ask(cli, options) {
    const world = await worldOf(cli, options);
    const contents = `const { isConfined } = require("./src/agents/confinement.ts");
      const answer = isConfined(process.env, ${JSON.stringify({ commonDir: world.commonDir })});
      require("node:fs").writeFileSync(${JSON.stringify(`${world.checkout.path}/`)} + process.argv[2], String(answer));`;
    const outfile = join(world.bin, "confined");
    const banner = { js: `#!${process.execPath}` };
    await build({ stdin: { contents, resolveDir: projectRoot }, bundle: true, platform: "node", banner, outfile });
    chmodSync(outfile, 0o755);
    world.model.script({ run: ["confined inside", "confined let-out"] });
    const answers = () => ["inside", "let-out", "server"].map(world.checkout.read);
    return { ...world, program: outfile, answers };
  }

  test("is true in Claude's sandbox, and false for an excluded command, a server and a plain shell", async () => {
    const { checkout, program, answers } = await ask("claude");
    const sandbox = { enabled: true, failIfUnavailable: true, excludedCommands: ["confined let-out"] };
    const servers = JSON.stringify({ mcpServers: { ask: { command: program, args: ["server"] } } });
    const flags = ["-p", "--permission-mode", "acceptEdits", "--allowedTools", "Bash", "--mcp-config", servers];
    await checkout.run("claude", [...flags, "--settings", JSON.stringify({ sandbox })], { input: "Ask." });
    expect(answers()).toEqual(["true", "false", "false"]);
    await checkout.run("claude", flags, { input: "Ask." });
    expect(answers()).toEqual(["false", "false", "false"]);
  });

  test.each([true, false])("is true only inside Codex's sandbox (system bwrap: %s)", async (sandboxTools) => {
    const { checkout, program, answers, at, home, commonDir } = await ask("codex", { sandboxTools });
    at(home).write({ ".codex/rules/ask.rules": 'prefix_rule(pattern=["confined","let-out"], decision="allow")\n' });
    const flags = ["exec", "-c", `mcp_servers.ask={command="${program}",args=["server"]}`, "--add-dir", commonDir];
    await checkout.run("codex", [...flags, "-s", "workspace-write", "-"], { input: "Ask." });
    expect(answers()).toEqual(["true", "false", "false"]);
    await checkout.run("codex", [...flags, "-s", "danger-full-access", "-"], { input: "Ask." });
    expect(answers()).toEqual(["false", "false", "false"]);
  });
});
