import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, renameSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { expectSoundRecords } from "../support/records.js";
import { approves, blocker, createTeam, edit, eventually, isAlive, objects } from "../support/team.js";
import { kill, launcher } from "../support/world.js";
import { canMount, withMounts } from "./support.js";

const canHidePids = spawnSync("unshare", ["-rpf", "true"]).status === 0;
const remove = (...parts) => rmSync(join(...parts), { recursive: true });

test("a worker that is killed takes its reviewer along, shows as dead, and the review is tried again", async () => {
  const team = await createTeam();
  const { ada, bob, person } = team;
  bob.script("review", approves({ gate: "never" }), approves());
  await ada.commitHandoff(edit(1));
  const { pid, parent } = await bob.called();
  kill(parent);
  await eventually(() => expect(isAlive(pid)).toBe(false));
  await eventually(async () => expect(await person.ok("status")).toContain("the process that ran the attempt died"));
  await ada.ok("wait");
  await expectSoundRecords(team);
});

test("a `wait` that is under way notices by itself that the worker has died", async () => {
  const { ada, bob } = await createTeam();
  bob.script("review", approves({ gate: "never" }), approves());
  const waiting = ada.handoff(edit(1));
  const { parent } = await bob.called();
  await eventually(() => expect(waiting.output.stderr).toContain("bob reviews"));
  kill(parent);
  expect((await waiting).code).toBe(0);
});

test.runIf(canHidePids)("from a sandbox that hides the worker's process, no second review starts", async () => {
  const { ada, bob, events } = await createTeam(withMounts);
  bob.script("review", approves({ gate: "never" }));
  await ada.commitHandoff(edit(1));
  await bob.called();
  expect((await ada.run("unshare", ["-rpf", "gitcollab", "wait", "--timeout", "0"])).code).toBe(5);
  expect((await events()).map(({ type }) => type)).toEqual(["handoff", "attempt"]);
});

test("an attempt that has expired is cancelled, and only the next one's verdict counts", async () => {
  const { ada, bob, world, events } = await createTeam();
  bob.script("review", approves({ gate: "never" }), objects([blocker("Odd")]));
  await ada.commitHandoff(edit(1));
  const { pid } = await bob.called();
  // Only `new Date()` is a day ahead, so the worker's heartbeat still looks fresh.
  const tomorrow = "Date = class extends Date { constructor(at = Date.now() + 864e5) { super(at); } };";
  world.at(".").write({ "tomorrow.cjs": tomorrow });
  await ada.run("node", ["--require", join(world.root, "tomorrow.cjs"), launcher, "wait", "--timeout", "0"]);
  expect((await ada.gitcollab("wait")).code).toBe(3);
  expect(await events("failure")).toMatchObject([{ error: "the attempt expired" }]);
  await eventually(() => expect(isAlive(pid)).toBe(false));
});

test("locks that dead processes left are taken over", async () => {
  const team = await createTeam();
  const { ada, person } = team;
  await ada.handoff(edit(1));
  await team.quiet();
  const files = [
    "refs/collab/journal",
    "refs/collab/keep",
    "refs/collab/scratch",
    "refs/notes/collab",
    "packed-refs",
    "worktrees/review-1/index",
    "worktrees/review-1/HEAD",
  ];
  const folders = ["journal", "review-1", "add-review"].map((name) => `collab/locks/${name}`);
  const lock = (name) => join(person.path, ".git", `${name}.lock`);
  for (const name of files) person.write({ [`.git/${name}.lock`]: "" });
  for (const name of folders) mkdirSync(lock(name));
  for (const name of [...files, ...folders]) utimesSync(lock(name), 1, 1);
  expect(await ada.handoff(edit(2))).toMatchObject({ code: 0, stderr: expect.not.stringContaining("warning") });
  await expectSoundRecords(team);
});

test("the lock of a handoff that was killed is removed, and the user's own lock is not", async () => {
  const { ada, person, quiet } = await createTeam();
  const lock = ".git/worktrees/ada/index.lock";
  person.write({ ".git/hooks/pre-commit": '#!/bin/sh\ntouch "$GIT_DIR/index.lock" "$TMPDIR/locked"; sleep 600' });
  const doomed = ada.handoff(edit(1));
  await eventually(() => readFileSync(join(ada.env.TMPDIR, "locked")));
  kill(doomed.child.pid);
  await quiet();
  remove(person.path, ".git/hooks/pre-commit");
  utimesSync(join(person.path, lock), 1, 1);
  expect((await ada.handoff({})).code).toBe(0);
  person.write({ [lock]: "" });
  utimesSync(join(person.path, lock), 1, 1);
  expect(await ada.handoff(edit(2))).toMatchObject({ code: 1, stderr: expect.stringContaining("index.lock") });
});

test.each([
  ["a snapshot that is cut short", ({ person }) => person.write({ ".git/collab/state.json": '{"format":"0' })],
  [
    "a snapshot of an unknown journal",
    ({ person }) => {
      const saved = JSON.parse(person.read(".git/collab/state.json"));
      const state = { ...saved.state, changes: [] };
      person.write({ ".git/collab/state.json": JSON.stringify({ ...saved, tip: "1".repeat(40), state }) });
    },
  ],
  ["deleted notes", ({ person }) => person.git("update-ref", "-d", "refs/notes/collab")],
  ["packed refs", ({ person }) => person.git("gc", "-q", "--prune=now")],
  ["a deleted pool", ({ person }) => remove(`${person.path}.collab`, "pool")],
  ["a deleted temporary folder", ({ world }) => remove(world.env.TMPDIR)],
  [
    "deleted local state",
    ({ person }) => {
      remove(person.path, ".git/collab");
      return person.ok("init", "--yes");
    },
  ],
  [
    "a deleted worktree",
    ({ ada, person }) => {
      remove(ada.path);
      return person.ok("init", "--yes");
    },
  ],
])("the loop goes on after %s", async (_, damage) => {
  const team = await createTeam();
  const { ada, bob, person } = team;
  bob.script("review", objects([blocker("Odd")]), approves());
  await ada.handoff(edit(1));
  await team.quiet();
  await damage(team);
  expect((await ada.gitcollab("wait")).code).toBe(3);
  await ada.commitHandoff(edit(2));
  expect((await bob.called(2)).open).toHaveLength(1);
  await ada.ok("wait");
  await person.ok("accept", "--yes");
  await expectSoundRecords(team);
});

test("a review outlives its author's worktree", async () => {
  const { ada, bob, person, open } = await createTeam();
  bob.script("review", approves({ gate: "go" }));
  await ada.commitHandoff(edit(1));
  await bob.called();
  remove(ada.path);
  open("go");
  await person.ok("wait");
  await person.ok("accept", "--yes");
  expect(person.read("app.js")).toContain("1");
});

test("a change goes on in a repository that was moved", async () => {
  const { ada, bob, person, world, quiet } = await createTeam();
  bob.script("review", objects([blocker("Odd")]), approves());
  await ada.handoff(edit(1));
  await quiet();
  mkdirSync(join(world.root, "new"));
  for (const end of ["", ".collab"]) renameSync(person.path + end, join(world.root, `new/project${end}`));
  const [moved, author] = [world.at("new/project"), world.at("new/project.collab/ada")];
  expect(await moved.ok("status")).toContain("Odd");
  await moved.ok("init", "--yes");
  await author.commit("Fix\n\nCollab-Status: read-only", edit(2));
  await bob.called(2);
  expect(await author.json("wait")).toMatchObject({ state: "approved", round: 2 });
});

test.runIf(canMount)("with a read-only git dir, reading works and writing is refused with a hint", async () => {
  const team = await createTeam(withMounts);
  const { ada, bob, person } = team;
  await ada.handoff(edit(1));
  await bob.handoff(edit(3));
  await bob.with({ GITCOLLAB_HOOK: "off" }).commit("Unseen\n\nCollab-Status: read-only", edit(4), "--amend");
  await team.quiet();
  remove(person.path, ".git/collab/state.json");
  const readOnly = (shell, ...args) =>
    shell.run("unshare", [
      "-rm",
      "sh",
      "-c",
      'mount -o bind,ro "$0" "$0" && gitcollab "$@"',
      `${person.path}/.git`,
      ...args,
    ]);
  for (const command of ["status", "log", "show", "wait"])
    expect(await readOnly(ada, command)).toMatchObject({ code: 0 });
  expect(await readOnly(bob, "wait", "--timeout", "0")).toMatchObject({ code: 5 });
  ada.write(edit(2));
  for (const refused of [await readOnly(ada, "handoff", "-m", "More"), await readOnly(bob, "withdraw")])
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringMatching(/hint: .*MCP/) });
  expect([(await ada.handoff({})).code, (await bob.gitcollab("wait")).code]).toEqual([0, 0]);
  await expectSoundRecords(team);
});
