import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { setUp } from "../set-up/support.js";
import { eventually } from "../support/team.js";
import { createWorld } from "../support/world.js";

const completions = [
  ["gitcollab hando", "gitcollab handoff"],
  ["gitcollab agent rem", "gitcollab agent remove"],
  ["gitcollab config tr", "gitcollab config trust"],
  ["gitcollab help withd", "gitcollab help withdraw"],
  ["gitcollab handoff -m 'a b' --rul", "gitcollab handoff -m 'a b' --ruled-out"],
  ["gitcollab agent add mine --cli cod", "gitcollab agent add mine --cli codex"],
  ["gitcollab log --path note", "gitcollab log --path notes.txt"],
];

test.each([
  ["bash", "bash --norc"],
  ["zsh", "zsh -f"],
])("Tab completes commands, subcommands, flags, choices and files in %s", async (name, start) => {
  const world = createWorld({ extraTools: ["tmux", "zsh"], env: { SHELL: "/bin/sh" } });
  const shell = world.at(".");
  const tmux = (...args) => shell.run("tmux", ["-S", join(world.root, "tmux"), ...args]);
  onTestFinished(() => tmux("kill-server").finally(world.remove));
  shell.write({ "notes.txt": "" });
  const shows = (text) => eventually(async () => expect((await tmux("capture-pane", "-p")).stdout).toContain(text));

  expect(await tmux("new-session", "-d", "-x", "120", start)).toMatchObject({ code: 0 });
  await tmux("send-keys", `eval "$(gitcollab completion ${name})"; echo ready-$?`, "Enter");
  await shows("ready-0");
  for (const [typed, completed] of completions) {
    await tmux("send-keys", "C-u", typed, "Tab");
    await shows(completed);
  }
});

test("the agents' names complete where one is wanted, and to nothing outside a repository", async () => {
  const { world, person } = await setUp();
  const after = (shell, typed) => shell.ok("completion", "--", ...typed.split(" "));
  expect(await after(person, "open ")).toBe("ann\nbob");
  expect(await after(person, "handoff --to b")).toBe("bob");
  expect(await after(person, "agent add ")).toBe("");
  expect(await after(person, "open ann ")).toBe("");
  expect(await after(world.at("."), "open ")).toBe("");
});
