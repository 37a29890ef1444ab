import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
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
  const { running, letGo } = await halfway(person, () => person.gitcollab("accept", "--yes"));
  killAll(world, { withGit: true });
  await running;
  letGo();
  ageLocks(person);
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
