import { chmodSync, linkSync, renameSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { configured, has, setUp, twoAgents } from "../set-up/support.js";

test("config set takes text or JSON, writes the file and approves it", async () => {
  const { person } = await setUp();
  await person.ok("config", "set", "checks.test.unit", "true");
  await person.ok("config", "set", "sandbox.env", '["CI"]');
  expect((await person.json("config")).sandbox).toMatchObject({ enabled: true, env: ["CI"] });
  await person.ok("config", "set", "sandbox", "false");
  await person.ok("config", "set", "agents.ann.model", "5");
  await person.ok("config", "set", "agents.ann.withholdEnv", '["KEY"]');
  expect(await person.ok("config", "set", "maxRounds", "3")).toBe("maxRounds is now 3");
  expect(await person.ok("config", "set", "maxRounds", "3")).toBe("maxRounds is already 3");
  expect(await person.json("config")).toMatchObject({
    checks: { "test.unit": "true" },
    sandbox: { enabled: false },
    agents: [{ model: "5", withholdEnv: ["KEY"] }, { name: "bob" }],
    maxRounds: 3,
    hasChanged: false,
  });
  await person.ok("config", "unset", "maxRounds");
  expect((await person.json("config", "show")).maxRounds).toBe(5);
});

test("a wrong key or value is refused by name with exit 2, and changes nothing", async () => {
  const { person } = await setUp();
  const calls = [
    [["config", "set", "maxRounds", "many"], "maxRounds must be"],
    [["config", "set", "__proto__.x", "1"], "__proto__"],
    [["config", "set", "base", "nowhere"], "no such branch"],
    [["config", "unset", "maxround"], "maxround is not a known key"],
    [["agent", "add", "pool", "--cli", "codex"], "reserved"],
    [["agent", "add", "cat"], "either --cli or a command"],
    [["path", "nobody"], "the agents are ann, bob"],
  ];
  for (const [args, problem] of calls) {
    expect(await person.gitcollab(...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(problem) });
  }
  expect(JSON.parse(person.read(".gitcollabrc.json"))).toEqual(twoAgents);
});

test("an edited file counts only once it is trusted, and no other command approves it in passing", async () => {
  const { person, ann } = await setUp();
  const edited = JSON.stringify({ ...twoAgents, checks: { test: "echo new" } });
  await ann.commit("Configure myself", { ".gitcollabrc.json": edited });
  person.write({ ".gitcollabrc.json": edited });
  expect(await ann.json("config")).toMatchObject({ hasChanged: true });
  expect((await person.gitcollab("config", "set", "maxRounds", "2")).stderr).toContain("config trust");
  expect((await person.gitcollab("init")).code).toBe(1);
  expect((await ann.json("config")).checks).toEqual({});
  expect(await person.ok("config", "trust")).toContain("test: echo new");
  expect((await ann.json("config")).checks).toEqual({ test: "echo new" });
});

test("agents may read the set-up, and not change it", async () => {
  const { ann } = await setUp();
  const refused = [
    "init --yes",
    "uninstall",
    "config set maxRounds 9",
    "config unset setup",
    "config trust",
    "agent add codex",
    "agent remove bob",
  ];
  for (const call of refused) {
    expect(await ann.gitcollab(...call.split(" "))).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("is for the person"),
    });
  }
  expect(await ann.ok("agent", "list")).toMatch(/^ann +builder +true .*\nbob /);
});

test("agent add takes a CLI or any command, and makes the worktree", async () => {
  const { person, agent } = await setUp({ config: {} });
  await person.ok("agent", "add", "last", "--cli", "kimi", "--role", "final-reviewer", "--model", "k3");
  await person.ok("agent", "add", "mine", "--acp", "--", "serve", "--json", "a b");
  expect(JSON.parse(person.read(".gitcollabrc.json")).agents).toEqual({
    last: { cli: "kimi", role: "final-reviewer", model: "k3" },
    mine: { acp: ["serve", "--json", "a b"] },
  });
  expect(await agent("mine").git("branch", "--show-current")).toBe("collab/mine");
  expect((await person.gitcollab("agent", "add", "Mine", "--cli", "codex")).stderr).toContain(
    "already an agent named mine",
  );
});

test("config is never run as code", async () => {
  const code = 'require("fs").writeFileSync("ran", "")';
  const files = {
    ".config/config.js": code,
    ".config/config.cjs": code,
    "gitcollab.config.cjs": code,
    "more.cjs": code,
  };
  const { person } = await configured({ files });
  await person.ok("init", "--yes");
  person.write({ ".gitcollabrc.json": '{ "$import": "more.cjs" }' });
  expect((await person.gitcollab("config", "trust")).code).toBe(2);
  expect(has(person, "ran")).toBe(false);
});

test.each([
  ["symbolic", symlinkSync],
  ["hard", linkSync],
])("an edit keeps the file's mode, and a %s link to it", async (_, link) => {
  const { world, person } = await setUp();
  const [file, kept] = [join(person.path, ".gitcollabrc.json"), join(world.root, "kept.json")];
  renameSync(file, kept);
  chmodSync(kept, 0o660);
  link(kept, file);
  await person.ok("config", "set", "maxRounds", "9");
  expect(JSON.parse(world.at(".").read("kept.json")).maxRounds).toBe(9);
  expect(statSync(file)).toMatchObject({ ino: statSync(kept).ino, mode: 0o100660 });
});
