import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { blocker, eventually, isAlive, objects, TRAILER } from "../support/team.js";
import { createLiveTeam, hook } from "./support.js";

const edit = { "app.js": "export const value = 1;\n" };
const quit = ["open", "ada", "--", "exit", "0"];

test("it starts the CLI in the agent's worktree, with its model and arguments, and without what is withheld", async () => {
  const ada = { model: "large", args: ["--verbose"], withholdEnv: ["SECRET_KEY"] };
  const team = await createLiveTeam("claude", { ada });
  const person = team.person.with({ SECRET_KEY: "x", CLAUDE_CODE_SESSION_ID: "outer" });
  const result = await person.gitcollab("open", "ADA", "--", "$(touch a) b", "--json", "exit", "7");
  expect(result).toMatchObject({ code: 1, stdout: "ada exited with 7\n" });
  const [{ args, cwd, env }] = team.calls();
  expect(args.slice(4)).toEqual(["--model", "large", "--verbose", "$(touch a) b", "--json", "exit", "7"]);
  expect(cwd).toBe(team.ada.path);
  expect(env.GITCOLLAB_AGENT).toBe("ada");
  expect([env.SECRET_KEY, env.CLAUDE_CODE_SESSION_ID]).toEqual([undefined, undefined]);
  expect(await team.ada.git("status", "--porcelain")).toBe("");
  expect(team.workers()).toEqual([]);
});

test("it brings the worktree up to date only where nothing can be lost", async () => {
  const { person, ada } = await createLiveTeam("claude");
  const tip = await person.commit("Move on", { "b.js": "b\n" });
  ada.write(edit);
  expect((await person.gitcollab(...quit)).stderr).toContain("stays behind main: it has uncommitted work (app.js)");
  expect(ada.read("app.js")).toBe(edit["app.js"]);

  await ada.git("checkout", "app.js");
  await person.ok(...quit);
  expect(await ada.git("rev-parse", "HEAD")).toBe(tip);

  const own = await ada.commit("Work", edit);
  await person.commit("Move on again");
  expect((await person.gitcollab(...quit)).stderr).toContain("it has commits of its own");
  expect(await ada.git("rev-parse", "HEAD")).toBe(own);
});

test("it refuses a second terminal, an unknown agent, a program of the user's and a sandbox", async () => {
  const { person, openAda } = await createLiveTeam("claude");
  await openAda();
  for (const [shell, agent, code, reason] of [
    [person, "ada", 1, "open in another terminal"],
    [person, "eve", 2, "no agent named eve"],
    [person, "bob", 2, "gitcollab watch"],
    [person.with({ SANDBOX_RUNTIME: "1" }), "ada", 1, "sandbox"],
  ]) {
    expect(await shell.gitcollab("open", agent)).toMatchObject({ code, stderr: expect.stringContaining(reason) });
  }
});

test("it reviews a handoff from the sandbox once, outlives Ctrl-C, and ends the CLI and its claims with itself", async () => {
  const team = await createLiveTeam("claude");
  const { id } = await team.person.json("task", "add", "Set the value");
  const { running, call, inside } = await team.openAda();
  await inside.ok("task", "claim", id);
  running.child.kill("SIGINT");
  await inside.with({ SANDBOX_RUNTIME: "1" }).commit(`Set the value\n\n${TRAILER}`, edit);
  await eventually(async () => expect(await team.changes()).toMatchObject([{ state: "approved", author: "ada" }]));
  expect(team.bob.calls()).toHaveLength(1);

  running.child.kill("SIGHUP");
  await running;
  expect(isAlive(call.pid)).toBe(false);
  expect(await team.events("released")).toMatchObject([{ task: id, text: "its session ended" }]);
});

test("Codex is woken once it is idle, again after a failed try, and in its next session after a crash", async () => {
  const team = await createLiveTeam("codex");
  team.bob.script("review", objects([blocker("The value is wrong")]));
  const { running, call, inside } = await team.openAda();
  const turn = (event) => hook(inside, "agent-turn", { hook_event_name: event, session_id: "thread-1" });
  await turn("UserPromptSubmit");
  inside.write(edit);
  await inside.ok("handoff", "-m", "Set the value");
  await team.person.gitcollab("wait");
  expect(team.calls()).toHaveLength(1);

  team.world.at(team.world.home).write({ jam: "" });
  await turn("Stop");
  expect((await team.called(2)).args).toEqual([
    "queue",
    "--thread=thread-1",
    expect.stringContaining("The value is wrong"),
  ]);
  process.kill(call.pid, "SIGKILL");
  expect((await running).stderr).toContain("ada could not be woken");

  const second = await team.openAda();
  expect(second.call.args.at(-1)).toContain("The value is wrong");
  await hook(second.inside, "agent-turn", { hook_event_name: "Stop", session_id: "thread-2" });
  second.running.child.kill();
  await second.running;
  expect((await team.openAda()).call.args.at(-1)).not.toContain("The value is wrong");
  expect(team.calls()).toHaveLength(4);
});

test("a CLI that needs a settings file gets none where the project has its own", async () => {
  const settings = '{ "theme": "dark" }\n';
  const { person, ada } = await createLiveTeam("gemini", { files: { ".gemini/settings.json": settings } });
  expect((await person.gitcollab(...quit)).stderr).toContain("gets no MCP server");
  expect(ada.read(".gemini/settings.json")).toBe(settings);
  expect(existsSync(join(ada.path, ".gemini/.gitignore"))).toBe(false);
});
