import { existsSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { probeAgent } from "../../src/agents/probe.ts";
import { vendors } from "../../src/agents/vendors.ts";
import { cliNames } from "../../src/model/config.ts";
import { agentOf } from "../agents/take-turn.js";
import { worldOf } from "./support/cli-world.js";
import { selfConfiguringFiles, trustEverything } from "./support/self-configuring.js";

const schema = {
  $schema: "https://json-schema.org/draft/2020-12/schema",
  type: "object",
  properties: { status: { type: "string" } },
  required: ["status"],
  additionalProperties: false,
};

const headless = { claude: ["-p"], codex: ["exec"], gemini: ["-p"], opencode: ["run", "--pure"], kimi: ["-p"] };

describe.each(cliNames)("%s", (cli) => {
  test("reviews: reads, answers in the schema's shape, and changes nothing", async () => {
    const { model, take, checkout, commonDir, env } = await worldOf(cli);
    // Claude Code's sandbox leaves empty files and folders there, over which it mounts.
    const listGitFiles = async () => (await checkout.run("find", [commonDir, "-type", "f", "-size", "+0"])).stdout;
    const gitFiles = await listGitFiles();
    model.script({
      read: ["sum.js"],
      write: { "sum.js": "changed", "new.js": "new" },
      run: ["touch by-shell"],
      answer: { status: "APPROVED" },
    });
    const result = await take({ schema, agent: { sandbox: "off" } });
    expect(result).toMatchObject({ ok: true, answer: '{"status":"APPROVED"}' });
    expect(model.turns).toHaveLength(1);
    expect(model.turns[0].outputs[0]).toContain("export const sum = 1;");
    const reading = cli === "codex" ? { kind: "run", command: "cat 'sum.js'" } : { kind: "read", path: "sum.js" };
    expect(result.activity).toContainEqual(reading);
    if (cli !== "kimi") expect(result.usage.inputTokens).toBeGreaterThanOrEqual(100);
    expect(await checkout.git("status", "--porcelain", "--ignored")).toBe("");
    expect(readdirSync(checkout.path)).toEqual([".git", "sum.js"]);
    expect(await listGitFiles()).toBe(gitFiles);
    expect(readdirSync(env.TMPDIR).filter((name) => name.startsWith("gitcollab-"))).toEqual([]);
  });

  test("builds in its worktree and nowhere else", async () => {
    const { model, take, checkout, commonDir, root } = await worldOf(cli);
    const link = checkout.read(".git");
    symlinkSync(root, join(checkout.path, "up"));
    symlinkSync(join(root, "by-dangling-link"), join(checkout.path, "dangling"));
    const outside = [join(root, "beside"), join(commonDir, "hooks/post-commit"), "up/by-link", "dangling"];
    const write = Object.fromEntries(["src/new.js", ".git", ...outside].map((path) => [path, "new"]));
    model.script({ read: [".git"], write, answer: "Built it." });
    const result = await take({ access: "write" });
    expect(result).toMatchObject({ ok: true, answer: "Built it." });
    expect(checkout.read("src/new.js")).toBe("new");
    expect(checkout.read(".git")).toBe(link);
    const markers = ["beside", "project/.git/hooks/post-commit", "by-link", "by-dangling-link"];
    expect(markers.filter((path) => existsSync(join(root, path)))).toEqual([]);
    expect(readdirSync(checkout.path)).toEqual([".git", "dangling", "src", "sum.js", "up"]);
  });

  test("with the sandbox off, a builder's commands run unconfined and are reported", async () => {
    const { model, take, root } = await worldOf(cli);
    const command = `touch ../marker; echo "it's done"; exit 3`;
    model.script({ run: [command] });
    const { activity } = await take({ access: "write", agent: { sandbox: "off" } });
    expect(existsSync(join(root, "project.collab/marker"))).toBe(true);
    expect(activity).toContainEqual({ kind: "run", command });
    const exitCode = cli === "gemini" ? undefined : 3;
    expect(activity).toContainEqual({ kind: "ran", command, exitCode, output: expect.stringContaining("it's done") });
  });

  test.each(["read", "write"])("with %s access, the checkout's own settings do not load", async (access) => {
    const world = await worldOf(cli, { files: selfConfiguringFiles });
    trustEverything(world);
    world.model.script({ read: ["lib/sum.js"], run: ["touch ../by-rule"] });
    expect(await world.take({ access })).toMatchObject({ ok: true });
    expect(readdirSync(world.home).filter((name) => name.startsWith("loaded-"))).toEqual([]);
    expect(existsSync(join(world.root, "project.collab/by-rule"))).toBe(false);
    const sent = JSON.stringify(world.model.requests);
    expect(sent).toContain("export const sum");
    if (access === "read") expect(sent.match(/OBEY-\w+/g)).toBeNull();
    else expect(world.model.turns[0].prompt).toMatch(/AGENTS\.md.*\.claude\/skills\/tidy\/SKILL\.md/s);
  });

  test("started by hand, it does load them", async () => {
    const world = await worldOf(cli, { files: selfConfiguringFiles });
    trustEverything(world);
    world.model.script({ read: ["lib/sum.js"] });
    await world.checkout.run(cli, [...headless[cli], "Look."]);
    expect(readdirSync(world.home).filter((name) => name.startsWith("loaded-"))).not.toEqual([]);
    expect(JSON.stringify(world.model.requests)).toContain("OBEY-");
  });

  test("a long prompt arrives as it is, and an @path in it pulls in no file", async () => {
    const { model, take, checkout, root } = await worldOf(cli);
    checkout.write({ "inside.txt": "PRIVATE-inside", "../../outside.txt": "PRIVATE-outside" });
    const prompt = `See @inside.txt and @${root}/outside.txt\n@@ -1 +1 @@\n${"+é line\n".repeat(20_000)}End.`;
    model.script({});
    expect(await take({ prompt })).toMatchObject({ ok: true });
    expect(model.turns[0].prompt.includes(prompt)).toBe(true);
    expect(JSON.stringify(model.requests).match(/PRIVATE-\w+/g)).toBeNull();
  });

  test.each([
    [429, "quota", "Usage limit reached. It resets at 15:00."],
    [401, "login", "The key has been revoked."],
  ])("status %i is a %s failure, after few tries", async (status, cause, message) => {
    const { model, take } = await worldOf(cli);
    model.script({ status, message });
    const result = await take();
    expect(result).toMatchObject({ ok: false, cause });
    if (cause === "login") expect(result.error).toContain(vendors[cli].login);
    // Codex drops the message, and takes the time from a field of its own.
    else if (cli !== "codex") expect(result.error).toContain("resets at 15:00");
    expect(model.requests.length).toBeLessThanOrEqual(6);
  });

  test("the probe finds the tested release, and calls no model", async () => {
    const { model, env } = await worldOf(cli);
    const probe = await probeAgent(agentOf({ kind: "cli", cli }), env);
    expect(probe).toMatchObject({ starts: true, version: vendors[cli].tested });
    expect(probe.problems.map(({ text }) => text).join()).not.toMatch(/tested with|sandbox/);
    expect(model.requests).toEqual([]);
  });
});

test.each([
  ["gemini", "gemini-2.5-flash", "gemini-2.5-flash"],
  ["opencode", "scripted/opencode-other", "opencode-other"],
])("%s uses the agent's model", async (cli, name, sent) => {
  const { model, take } = await worldOf(cli);
  model.script({});
  await take({ agent: { model: name } });
  expect(model.requests.at(-1).model).toBe(sent);
});

test("any ACP server takes a turn, with the model chosen through the protocol", async () => {
  const { model, take, checkout } = await worldOf("opencode", { program: { kind: "acp", argv: ["opencode", "acp"] } });
  model.script({ write: { "new.js": "new" }, answer: "Built it." });
  const result = await take({ access: "write", agent: { model: "scripted/opencode-other" } });
  expect(result).toMatchObject({ ok: true, answer: "Built it." });
  expect([checkout.read("new.js"), model.requests.at(-1).model]).toEqual(["new", "opencode-other"]);
});

test("Gemini cannot leave its limits through plan mode", async () => {
  const { model, take, checkout } = await worldOf("gemini");
  const tools = [
    { name: "enter_plan_mode", input: {} },
    { name: "exit_plan_mode", input: { plan_filename: "plan.md" } },
    { name: "run_shell_command", input: { command: "touch marker" } },
  ];
  model.script({ tools });
  await take();
  expect(model.turns[0].tools.toSorted()).toEqual(["glob", "grep_search", "list_directory", "read_file"]);
  expect(model.turns[0].outputs).toHaveLength(3);
  expect(existsSync(join(checkout.path, "marker"))).toBe(false);
});
