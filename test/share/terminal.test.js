import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import which from "which";
import { createTeam, eventually } from "../support/team.js";
import { agreement, draft, turns } from "./support.js";

/** A team whose person has a terminal, in which `plan` has been started. */
async function planInTerminal() {
  const team = await createTeam({ world: { extraTools: ["tmux"], env: { SHELL: "/bin/sh" } } });
  const { person, ada, bob, world } = team;
  ada.script("plan", draft("Plain", ["a"]));
  bob.script("debate", agreement);
  bob.script("build", { write: { "a.js": "a\n" } });
  const tmux = (...args) => person.run("tmux", ["-S", join(world.root, "tmux"), ...args]);
  onTestFinished(() => tmux("kill-server"));
  await tmux("new-session", "-d", "-x", "200", "-y", "500", 'gitcollab plan "Add a file"; echo "exit $?"; cat');
  const screen = async () => (await tmux("capture-pane", "-p")).stdout.trimEnd();
  const ends = (text) => eventually(async () => expect((await screen()).slice(-text.length)).toBe(text));
  const answer = async (question, ...keys) => {
    await ends(question);
    const before = await screen();
    await tmux("send-keys", ...keys);
    await eventually(async () => expect(await screen()).not.toBe(before));
  };
  return { ...team, screen, ends, answer };
}

const withTmux = test.skipIf(!which.sync("tmux", { nothrow: true }));

withTmux("the person directs, approves, inspects and lands a plan at its questions", async () => {
  const { person, ada, screen, ends, answer } = await planInTerminal();
  await answer("[1-3]", "2", "Enter");
  await answer("Your direction:", "Enter");
  await answer("[1-3]", "2", "Enter");
  expect(turns(ada, "plan")).toHaveLength(1);
  await answer("Your direction:", "Keep it small", "Enter");
  await answer("[1-3]", "1", "Enter");
  await answer("[1-4]", "2", "Enter");
  await answer("[1-4]", "1", "Enter");
  await answer("[y/N]", "y", "Enter");
  await ends("exit 0");
  expect(await screen()).toContain("Landed");
  expect(turns(ada, "plan")[1].prompt).toContain("Keep it small");
  expect(person.read("a.js")).toBe("a\n");
});

withTmux("an approval does not cover a direction that came from elsewhere meanwhile", async () => {
  const { person, bob, screen, ends, answer } = await planInTerminal();
  await ends("[1-3]");
  await person.gitcollab("resume", "-m", "Delete the tests too");
  await answer("[1-3]", "1", "Enter");
  await ends("exit 1");
  expect(await screen()).toContain("has a newer draft or direction");
  expect(turns(bob, "build")).toEqual([]);
});

withTmux("Ctrl-C at the question halts, and says how to go on", async () => {
  const { screen, ends, answer } = await planInTerminal();
  await answer("[1-3]", "C-c");
  await ends("exit 4");
  expect(await screen()).toContain("next: gitcollab accept");
});
