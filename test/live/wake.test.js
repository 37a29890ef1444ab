import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { connectClient } from "../mcp/client.js";
import { approves, blocker, createTeam, eventually, objects } from "../support/team.js";
import { createSharedTeam, equip, watchRemote } from "../sync/support.js";
import { hook, keepRunning } from "./support.js";

const edit = (number) => ({ "app.js": `export const value = ${number};\n` });
const wrong = (more) => objects([blocker("The value is wrong")], more);

/** A Claude Code session of ada's, as its hooks see it. `idle` ends a turn, and resolves when the session is woken. */
function sessionOf(team) {
  const claude = spawn("sleep", ["600"]);
  const ended = once(claude, "exit");
  const crash = () => claude.kill("SIGKILL") && ended;
  onTestFinished(crash);
  const shell = team.ada.with({ CLAUDE_PID: `${claude.pid}` });
  const listen = (call) => hook(shell, "agent-listen", call);
  const idle = () => listen({ hook_event_name: "Stop" });
  const seat = join(team.person.path, `.git/collab/listeners/claude-${claude.pid}`);
  return {
    idle,
    crash,
    useTool: () => hook(shell, "agent-tool", { hook_event_name: "PreToolUse", tool_name: "Bash" }),
    start: () => listen({ hook_event_name: "SessionStart", source: "startup" }),
    listens: () => eventually(() => expect(existsSync(seat)).toBe(true)),
    /** The next wake-up holds a message that is sent now, and nothing else. */
    async expectNoNews(waking = idle()) {
      const client = await connectClient(team.ada.with({ GITCOLLAB_PLUGIN: "1" }));
      await client.listTools();
      await team.person.ok("say", "@ada are you there?");
      const { code, stderr } = await waking;
      await client.close();
      expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining("are you there?") });
      expect(stderr).not.toMatch(/round \d|next:/);
    },
  };
}

async function handOff({ ada, person }, number = 1) {
  ada.write(edit(number));
  await ada.ok("handoff", "-m", "Set the value");
  return person.json("wait");
}

const woken = (text) => ({ code: 2, stderr: expect.stringContaining(text) });

test("each verdict wakes the author once, and its own reply wakes nobody", async () => {
  const team = await createTeam();
  team.bob.script("review", wrong(), approves());
  const session = sessionOf(team);
  const waking = session.idle();
  const { findings } = await handOff(team);
  expect(await waking).toMatchObject(woken("The value is wrong"));
  await team.ada.ok("reply", findings[0].id, "-m", "It is right");
  await session.expectNoNews();
  await handOff(team, 2);
  expect(await session.idle()).toMatchObject(woken("APPROVED"));
  await session.expectNoNews();
  expect(team.ada.calls()).toEqual([]);
});

test("a verdict that `wait` printed wakes nobody, but one whose `wait` was killed does", async () => {
  const team = await createTeam();
  team.bob.script("review", wrong(), approves({ gate: "go" }));
  const session = sessionOf(team);
  const waking = session.idle();
  expect((await team.ada.handoff(edit(1))).code).toBe(3);
  await session.expectNoNews(waking);

  team.ada.write(edit(2));
  const waiting = keepRunning(team.ada, ["handoff", "-m", "Mend it", "--wait"]);
  const folder = join(team.person.path, ".git/collab/mail/ada/waiting");
  await eventually(() => expect(readdirSync(folder)).toHaveLength(1));
  waiting.child.kill("SIGKILL");
  team.open("go");
  expect(await session.idle()).toMatchObject(woken("APPROVED"));
});

test("a verdict that comes in the middle of a turn waits for its end", async () => {
  const team = await createTeam();
  const session = sessionOf(team);
  const earlier = session.idle();
  await session.listens();
  await session.useTool();
  await handOff(team);
  expect(await session.idle()).toMatchObject(woken("APPROVED"));
  expect(await earlier).toMatchObject({ code: 0, stderr: "" });
});

test("a wake-up on which no turn ended goes to the next session, and an old approval to none", async () => {
  const team = await createTeam();
  team.bob.script("review", wrong(), approves());
  await handOff(team);
  const [first, next] = [sessionOf(team), sessionOf(team)];
  expect(await first.start()).toMatchObject(woken("The value is wrong"));
  await first.expectNoNews(first.start());
  await first.crash();
  expect((await next.start()).stderr).toMatch(/The value is wrong.*are you there\?/s);
  await next.expectNoNews();

  await handOff(team, 2);
  const last = sessionOf(team);
  await last.expectNoNews(last.start());
});

test("of two sessions in one checkout, one is woken", async () => {
  const team = await createTeam();
  const sessions = [sessionOf(team), sessionOf(team)];
  const wakings = sessions.map((session) => session.idle());
  await Promise.all(sessions.map((session) => session.listens()));
  await handOff(team);
  const other = await Promise.race(wakings.map((waking, at) => waking.then(() => 1 - at)));
  await sessions[other].expectNoNews(wakings[other]);
});

test("a ruling and a field report wake the author like a verdict", async () => {
  const team = await createTeam();
  team.bob.script("review", wrong(), approves());
  const session = sessionOf(team);
  const { id, findings } = await handOff(team);
  await session.idle();
  await team.person.ok("rule", findings[0].id, "--for", "reviewer", "-m", "Make it two");
  expect(await session.idle()).toMatchObject(woken("Make it two"));
  await handOff(team, 2);
  await session.idle();
  await team.person.ok("accept", "--yes");
  await team.person.ok("reopen", "It broke in production", id);
  expect(await session.idle()).toMatchObject(woken("It broke in production"));
});

test("a conflict at `accept` wakes the author", async () => {
  const team = await createTeam();
  const session = sessionOf(team);
  await handOff(team);
  await session.idle();
  await team.person.commit("Set another value", edit(9));
  await team.person.gitcollab("accept", "--yes");
  expect(await session.idle()).toMatchObject(woken("onflict"));
});

test("another clone's ruling wakes the author only under `watch --remote`", async () => {
  const team = await createSharedTeam();
  team.bob.script("review", wrong());
  const session = sessionOf(team);
  const { findings } = await handOff(team);
  await session.idle();
  await team.person.ok("sync", "--yes");
  const other = await equip(await team.clone("other"), { eve: [] });
  await other.ok("rule", findings[0].id, "--for", "reviewer", "-m", "Make it two");
  await other.ok("sync");
  await team.person.ok("sync");
  await session.expectNoNews();
  watchRemote(team.person);
  expect(await session.idle()).toMatchObject(woken("Make it two"));
});

test("a failed review wakes nobody", async () => {
  const team = await createTeam();
  team.bob.script("review", { say: "", exit: 1 });
  expect((await handOff(team)).state).toBe("paused");
  await sessionOf(team).expectNoNews();
});

test("a change that a run drove wakes nobody", async () => {
  const team = await createTeam();
  team.ada.script("build", { write: edit(1), say: "Set it." });
  await team.person.ok("run", "Set the value", "--driver", "ada");
  await sessionOf(team).expectNoNews();
});

test("a listener ends without a word when a newer one starts, or when its Claude has died", async () => {
  const team = await createTeam();
  const session = sessionOf(team);
  const older = session.idle();
  await session.listens();
  const newer = session.idle();
  expect(await older).toMatchObject({ code: 0, stderr: "" });
  await session.crash();
  await handOff(team);
  expect(await newer).toMatchObject({ code: 0, stderr: "" });
  expect(await sessionOf(team).idle()).toMatchObject(woken("APPROVED"));
});
