import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { approves, blocker, createTeam, objects, TRAILER } from "../support/team.js";
import { createRepository, projectRoot } from "../support/world.js";
import { createLiveTeam, hook } from "./support.js";

const silent = { code: 0, stdout: "", stderr: "" };
const use = (shell, tool_name, tool_input = {}) =>
  hook(shell, "agent-tool", { hook_event_name: "PreToolUse", tool_name, tool_input });

test("edits in the worktree are denied from the commit to the verdict, and nothing else is", async () => {
  const team = await createTeam();
  const { ada, bob, world } = team;
  bob.script("review", approves({ gate: "go" }));
  const withoutGit = ada.with({ PATH: join(world.root, "only-node") });
  await world.at(".").run("sh", ["-c", "mkdir only-node && cp -P bin/node bin/gitcollab only-node"]);
  const edit = { file_path: join(ada.path, "app.js") };
  expect(await use(withoutGit, "Edit", edit)).toEqual(silent);

  await ada.commit(`Set the value\n\n${TRAILER}`, { "app.js": "1\n" });
  for (const [tool, input] of [["Edit", edit], ["Write", { file_path: "new/file.js" }], ["apply_patch"]]) {
    expect(JSON.parse((await use(ada, tool, input)).stdout).hookSpecificOutput).toMatchObject({
      permissionDecision: "deny",
      permissionDecisionReason: expect.stringMatching(/ada is read-only while bob reviews.*withdraw/s),
    });
  }
  expect(await use(ada, "Read", edit)).toEqual(silent);
  expect(await use(ada, "Write", { file_path: join(world.home, "notes.md") })).toEqual(silent);
  expect(await use(bob, "Edit", { file_path: "app.js" })).toEqual(silent);

  team.open("go");
  await ada.ok("wait");
  expect(await use(ada, "Edit", edit)).toEqual(silent);
});

test("a session starts with its role, its open findings and their rulings", async () => {
  const { ada, bob, person } = await createTeam();
  bob.script("review", objects([blocker("The value is wrong")]));
  await ada.handoff({ "app.js": "1\n" });
  await person.ok("rule", (await person.json("wait")).findings[0].id, "--for", "reviewer", "-m", "Make it two");
  const { stdout } = await hook(ada, "agent-start", { hook_event_name: "SessionStart", source: "compact" });
  expect(JSON.parse(stdout).hookSpecificOutput.additionalContext).toMatch(/builder.*The value is wrong.*Make it two/s);
});

test("the hooks say nothing where gitcollab is not set up, and bad input blocks nothing", async () => {
  const { ada, world } = await createTeam();
  const other = await createRepository(world, { name: "other" });
  for (const shell of [other, world.at("home"), ada.with({ GITCOLLAB_TURN: "review" })]) {
    for (const name of ["agent-start", "agent-listen", "agent-tool"])
      expect(await hook(shell.with({ CLAUDECODE: "1" }), name, { hook_event_name: "Stop" })).toEqual(silent);
  }
  const garbled = await ada.run("gitcollab", ["hook", "agent-tool"], { input: "{" });
  expect(garbled).toMatchObject({ code: 1, stderr: expect.stringContaining("JSON on stdin") });
  expect((await hook(ada, "agent-other", {})).code).toBe(1);
});

test("the plugin has the package's version, and the hooks that `open` gives Claude Code", async () => {
  const shipped = (file) => JSON.parse(readFileSync(join(projectRoot, file), "utf8"));
  expect(shipped("plugin/.claude-plugin/plugin.json").version).toBe(shipped("package.json").version);
  const { person, calls } = await createLiveTeam("claude");
  await person.ok("open", "ada", "--", "exit", "0");
  const [{ args }] = calls();
  const named = (hooks) =>
    JSON.stringify(hooks, (key, value) => (key === "command" ? /agent-\w+/.exec(value)[0] : value));
  expect(named(shipped("plugin/hooks/hooks.json").hooks)).toBe(
    named(JSON.parse(args[args.indexOf("--settings") + 1]).hooks),
  );
});
