import { existsSync, mkdirSync, readdirSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { expectSoundRecords } from "../support/records.js";
import { createTeam, edit, eventually } from "../support/team.js";
import { kill } from "../support/world.js";
import { ageLocks, commandLineOf, killAll } from "./support.js";

const onLinux = test.runIf(process.platform === "linux");
const work = { ...edit(1), "added/a.js": "a\n", "m.slow": "m\n", "z.js": "new\n" };

/** An approved change whose landing stands still, halfway through its files, in the checkout that has a `hold`. */
async function approved() {
  const files = {
    ".gitattributes": "*.slow filter=slow\n",
    ".gitignore": "hold\nheld\n",
    "gone.js": "",
    "z.js": "old\n",
  };
  const filter = "[ -e hold ] && : >held; while [ -e hold ]; do [ -s hold ] && exit 1; sleep 0.02; done; cat";
  const before = async (person) => {
    for (const [key, value] of Object.entries({ smudge: filter, clean: "cat", required: "true" }))
      await person.git("config", `filter.slow.${key}`, value);
  };
  const team = await createTeam({ files: { ...files, "mine.js": "old\n" }, before });
  rmSync(join(team.ada.path, "gone.js"));
  await team.ada.handoff(work);
  await team.quiet();
  return team;
}

async function halfway(shell, start) {
  shell.write({ hold: "" });
  const running = start();
  await eventually(() => expect(existsSync(join(shell.path, "held"))).toBe(true));
  return { running, letGo: () => rmSync(join(shell.path, "hold")) };
}

async function expectLanded(team, status = "") {
  for (const [path, content] of Object.entries(work)) expect(team.person.read(path)).toBe(content);
  expect((await team.person.run("git", ["status", "--short"])).stdout).toBe(status);
  expect(await team.events("landed")).toHaveLength(1);
  await expectSoundRecords(team);
}

onLinux(
  "after all is killed halfway through the files, the next accept lands, and the person's edit stays",
  async () => {
    const team = await approved();
    const { person, world } = team;
    person.write({ "mine.js": "edited\n" });
    const { running, letGo } = await halfway(person, () => person.gitcollab("accept", "--yes"));
    killAll(world, { withGit: true });
    await running;
    letGo();
    expect(person.read("app.js")).toBe(work["app.js"]);
    ageLocks(person);
    await person.ok("accept", "--yes");
    await expectLanded(team, " M mine.js\n");
  },
);

onLinux("what the person has edited since such a kill is in the way, and stays", async () => {
  const { person, world } = await approved();
  await killedHalfway({ person, world });
  person.write({ "app.js": "mine now\n" });
  expect(await person.gitcollab("accept", "--yes")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("app.js"),
  });
  expect(person.read("app.js")).toBe("mine now\n");
  expect(await person.git("status", "--short")).toBe(" M app.js");
});

onLinux.each(["is killed", "fails"])("when git alone %s halfway, the checkout is put back at once", async (how) => {
  const team = await approved();
  const { person, world } = team;
  const { running, letGo } = await halfway(person, () => person.gitcollab("accept", "--yes"));
  if (how === "fails") person.write({ hold: "fail" });
  else {
    ageLocks(person);
    for (const pid of world.processes()) if (commandLineOf(pid).includes("\0merge\0")) kill(pid);
    letGo();
  }
  const { code, stderr } = await running;
  expect([code, await person.git("status", "--short")]).toEqual([1, ""]);
  expect(stderr).toMatch(how === "fails" ? /filter slow failed/ : /git was killed/);
  expect(stderr).not.toContain("in the way");
  if (how === "fails") letGo();
  await person.ok("accept", "--yes");
  await expectLanded(team);
});

onLinux("Ctrl-C does not stop git halfway", async () => {
  const team = await approved();
  const { person } = team;
  const { running, letGo } = await halfway(person, () => person.run("setsid", ["gitcollab", "accept", "--yes"]));
  process.kill(-running.child.pid, "SIGINT");
  letGo();
  expect((await running).code).toBe(0);
  await expectLanded(team);
});

onLinux("files of the base that were left half-way in the author's worktree are not in its next handoff", async () => {
  const { person, ada, world } = await approved();
  await person.commit("Move on", { "base.js": "base\n", "n.slow": "n\n" });
  const { running, letGo } = await halfway(ada, () => person.gitcollab("accept", "--yes"));
  killAll(world, { withGit: true });
  await running;
  letGo();
  expect(ada.read("base.js")).toBe("base\n");
  ageLocks(person);
  expect((await ada.handoff(edit(2))).code).toBe(0);
  expect(await ada.git("show", "--format=", "--name-only")).toBe("app.js");
});

onLinux("a handoff waits while an accept is moving its worktree", async () => {
  const { person, ada } = await approved();
  await person.commit("Move on", { "base.js": "base\n", "n.slow": "n\n" });
  const { running, letGo } = await halfway(ada, () => person.gitcollab("accept", "--yes"));
  // Of another size: git misses an edit of the same size and second that is made while it holds the index.
  const handing = ada.handoff(edit(22));
  await sleep(500);
  expect(ada.read("base.js")).toBe("base\n");
  letGo();
  expect([await running, await handing]).toMatchObject([
    { code: 0 },
    { code: 0, stderr: expect.not.stringContaining("error") },
  ]);
  expect(await ada.git("show", "--format=", "--name-only")).toBe("app.js");
});

onLinux("a worktree that was killed halfway through its files is made whole by init", async () => {
  const { person, world } = await approved();
  await person.commit("Add a slow file", { "m.slow": "m\n" });
  await person.git("config", "filter.slow.smudge", `sleep \${STALL:-0}; cat`);
  const running = person.with({ STALL: "600" }).gitcollab("agent", "add", "cy", "--", "true");
  await eventually(() => expect(world.processes().map(commandLineOf)).toContain("sleep\x00600\0"));
  killAll(world, { withGit: true });
  await running;
  const cy = world.at(`${person.path}.collab/cy`);
  expect(existsSync(join(cy.path, "z.js"))).toBe(false);
  cy.write({ "app.js": "begun\n" });
  ageLocks(person);
  await person.ok("init", "--yes");
  expect([await cy.git("status", "--short"), cy.read("z.js")]).toEqual([" M app.js", "old\n"]);
  expect(await person.git("worktree", "list")).not.toContain("locked");
});

async function killedHalfway(team) {
  const { person, world } = team;
  const { running, letGo } = await halfway(person, () => person.gitcollab("accept", "--yes"));
  killAll(world, { withGit: true });
  await running;
  letGo();
  ageLocks(person);
  return team;
}

onLinux.each([
  ["an edit whose file is then removed", "echo mine >app.js; git add app.js; rm app.js", "app.js", "mine"],
  ["a new file that is then removed", "echo mine >m.slow; git add m.slow; rm m.slow", "m.slow", "mine"],
  ["an emptied file", ": >app.js; git add app.js", "app.js", ""],
])("what is staged after such a kill stays staged: %s", async (_, script, path, content) => {
  const { person } = await killedHalfway(await approved());
  await person.run("sh", ["-c", `rm .git/index.lock; git reset -q --hard; git clean -qfd; ${script}`]);
  expect((await person.gitcollab("accept", "--yes")).code).toBe(1);
  expect(await person.git("show", `:${path}`)).toBe(content);
});

onLinux.each([
  ["reject", "--yes"],
  ["init", "--yes"],
])("after such a kill status warns, and %s takes it back", async (...command) => {
  const { person } = await killedHalfway(await approved());
  expect(await person.ok("status")).toContain("was cut short");
  await person.ok(...command);
  expect(await person.git("status", "--short")).toBe("");
  expect(await person.ok("status")).not.toContain("was cut short");
});

onLinux("after such a kill and a commit of other work, the next accept lands", async () => {
  const team = await killedHalfway(await approved());
  await team.person.run("sh", ["-c", "rm .git/index.lock; echo new >mine.js; git commit -qm Mine mine.js"]);
  await team.person.ok("accept", "--yes");
  await expectLanded(team);
});

test("when the branch cannot move after its files have, they and the index go back", async () => {
  const team = await approved();
  team.person.write({ ".git/refs/heads/main.lock": "" });
  expect((await team.person.gitcollab("accept", "--yes")).stderr).toContain("main.lock");
  expect(await team.person.git("status", "--short")).toBe("");
});

test("what the person had staged before such a move stays staged, and their empty folder stays", async () => {
  const { person } = await approved();
  person.write({ ...edit(1), ".git/refs/heads/main.lock": "" });
  mkdirSync(join(person.path, "added"));
  await person.git("add", "app.js");
  expect((await person.gitcollab("accept", "--yes")).stderr).toContain("main.lock");
  expect(await person.git("status", "--short")).toBe("M  app.js");
  expect(readdirSync(join(person.path, "added"))).toEqual([]);
});

test("a filter that keeps failing: a file that became a folder is back, and the one that is not is named", async () => {
  const files = { ".gitattributes": "*.bad filter=bad\n", g: "file\n", "y.bad": "old\n", "z.js": "old\n" };
  const { person, ada, quiet } = await createTeam({ files });
  rmSync(join(ada.path, "g"));
  await ada.handoff({ "g/in": "1\n", "y.bad": "new\n", "z.js": "new\n" });
  await quiet();
  for (const [key, value] of Object.entries({ smudge: "exit 1", clean: "cat", required: "true" }))
    await person.git("config", `filter.bad.${key}`, value);
  expect((await person.gitcollab("accept", "--yes")).stderr).toContain("git cannot put back y.bad\n");
  expect(await person.git("status", "--short")).toBe(" D y.bad");
  // In the author's worktree, the missing file must not be handed off as a deletion.
  await person.gitcollab("reject", "--yes");
  expect(await ada.handoff({ "other.js": "" })).toMatchObject({ code: 1, stderr: expect.stringContaining("y.bad") });
  await person.git("config", "filter.bad.smudge", "cat");
  await person.ok("init", "--yes");
  expect([await person.git("status", "--short"), await ada.git("status", "--short")]).toEqual(["", "?? other.js"]);
});

onLinux.each([
  ["merge of the same change", "git merge -q --no-ff --no-commit collab/ada"],
  ["squash of it", "git merge -q --squash collab/ada"],
])("after such a kill, the person's own %s stays", async (_, script) => {
  const { person } = await killedHalfway(await approved());
  await person.run("sh", ["-c", `rm .git/index.lock; git reset -q --hard; git clean -qfd; ${script}`]);
  const before = await person.git("status", "--short");
  expect(before).toContain("M  app.js");
  await person.ok("init", "--yes");
  expect(await person.git("status", "--short")).toBe(before);
});

onLinux("a file that is written well after such a kill is the person's, even if it is as in the change", async () => {
  const { person } = await killedHalfway(await approved());
  // The killed command's last heartbeat was a minute ago.
  const then = new Date(Date.now() - 60_000);
  utimesSync(join(person.path, ".git/collab-committing"), then, then);
  await person.ok("init", "--yes");
  expect(person.read("app.js")).toBe(work["app.js"]);
});
