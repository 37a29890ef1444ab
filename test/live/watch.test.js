import { expect, test } from "vitest";
import { freshWorld } from "../support/fresh-world.js";
import { approves, createTeam, eventually, TRAILER } from "../support/team.js";
import { keepRunning } from "./support.js";

const sandboxed = (shell) => shell.with({ SANDBOX_RUNTIME: "1" });
const handoff = `Set the value\n\n${TRAILER}`;

async function watch(shell, ...flags) {
  const running = keepRunning(shell, ["watch", ...flags]);
  await eventually(() => expect(running.output.stderr).toContain("watching"));
  return { running, prints: (text) => eventually(() => expect(running.output.stdout).toContain(text)) };
}

test("two watchers review a sandbox's handoff once, tell of it, and end cleanly", async () => {
  const { person, ada, bob } = await createTeam();
  const watchers = [await watch(person), await watch(person, "--json")];
  await sandboxed(ada).commit(handoff, { "app.js": "1\n" });
  for (const { running, prints } of watchers) {
    await prints("APPROVED");
    running.child.kill("SIGINT");
    expect((await running).code).toBe(0);
  }
  const events = watchers[1].running.output.stdout.trim().split("\n").map(JSON.parse);
  expect(events.map(({ type }) => type)).toEqual(["handoff", "attempt", "verdict"]);
  expect(bob.calls()).toHaveLength(1);
});

test.for(["files", "reftable"])(
  "it sees a handoff that no hook saw, in a new worktree, with refs in %s",
  async (format, { skip }) => {
    const flags = format === "reftable" ? ["--ref-format=reftable"] : [];
    if (
      (
        await freshWorld()
          .at(".")
          .run("git", ["init", ...flags])
      ).code !== 0
    )
      skip("this git has no reftable");
    const { person, world, bob } = await createTeam({ repository: { flags } });
    const { prints } = await watch(person);
    await person.ok("agent", "add", "eve", "--", "true");
    const eve = world.at(`${person.path}.collab/eve`).with({ GITCOLLAB_HOOK: "off" });
    await eve.commit(`${handoff}\nCollab-To: bob`, { "app.js": "1\n" });
    await prints("APPROVED");
    expect(await person.json("status")).toMatchObject({ changes: [{ author: "eve" }] });
    expect(bob.calls()).toHaveLength(1);
  },
);

test("it sees a handoff in a worktree that was only half there when it began", async () => {
  const { person, ada } = await createTeam();
  const link = ".git/worktrees/ada/gitdir";
  const text = person.read(link);
  person.write({ [link]: "" });
  const { prints } = await watch(person);
  await person.ok("say", "The watcher has looked by the time that it prints this");
  await prints("has looked");
  person.write({ [link]: text });
  await ada.with({ GITCOLLAB_HOOK: "off" }).commit(handoff, { "app.js": "1\n" });
  await prints("APPROVED");
});

test("an agent's handoff in the person's checkout stays the agent's, though the person watches from there", async () => {
  const team = await createTeam();
  const { prints } = await watch(team.person);
  await team.person.git("switch", "-qc", "work");
  await sandboxed(team.person).with({ GITCOLLAB_AGENT: "ada" }).commit(handoff, { "app.js": "1\n" });
  await prints("APPROVED");
  expect(await team.changes()).toMatchObject([{ author: "ada", reviewers: ["bob"] }]);
});

test("it tries again when the worker is killed", async () => {
  const { person, ada, bob } = await createTeam();
  bob.script("review", approves({ gate: "never" }), approves());
  const { prints } = await watch(person);
  await sandboxed(ada).commit(handoff, { "app.js": "1\n" });
  process.kill((await bob.called()).parent, "SIGKILL");
  await prints("APPROVED");
});

test("it refuses a sandbox, and --remote from an agent", async () => {
  const { ada } = await createTeam();
  expect(await sandboxed(ada).gitcollab("watch")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("sandbox"),
  });
  expect(await ada.gitcollab("watch", "--remote")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("for the person"),
  });
  expect((await ada.gitcollab("watch", "--every", "1s")).code).toBe(2);
});
