import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { freshWorld } from "./support/fresh-world.js";
import { eventually } from "./support/team.js";

const leftIn = (world) => readdirSync(world.env.TMPDIR);

async function keptDemo(world) {
  const { path } = await world.at(".").json("demo", "--keep");
  return world.at(path);
}

test("a bug is caught, fixed and landed, and nothing is left", async () => {
  const world = freshWorld();
  const { code, stdout, stderr } = await world.at(".").gitcollab("demo");
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  expect(stdout).toContain("The agents are scripts, not models.");
  expect(stdout).toMatch(
    /checks ✓ +CHANGES_REQUESTED\n.*split\.js:3 .*fixed in round 2\n.*APPROVED\n.*accepted, on main/,
  );
  expect(stdout).toContain("333 + 333 + 333 = 999");
  expect(leftIn(world)).toEqual([]);
  if (process.platform === "linux") await eventually(() => expect(world.processes()).toEqual([]));
});

test("the user's git config, git variables and agent make no difference", async () => {
  const world = freshWorld();
  writeFileSync(join(world.home, ".gitconfig"), "[commit]\ngpgsign = true\n[gpg]\nprogram = false\n");
  const TMPDIR = join(world.root, "it's a témp");
  mkdirSync(TMPDIR);
  const shell = world.at(".", { TMPDIR, GIT_DIR: "/nowhere", CLAUDECODE: "1", GITCOLLAB_AGENT: "someone" });
  const { events } = await shell.json("demo");
  expect(events.flatMap(({ status }) => status ?? [])).toEqual(["CHANGES_REQUESTED", "APPROVED"]);
  expect(events.find(({ type }) => type === "accepted").by).toBe("person");
  expect(readdirSync(TMPDIR)).toEqual([]);
});

test("Ctrl-C leaves nothing either", async () => {
  const world = freshWorld();
  const running = world.at(".").gitcollab("demo");
  await new Promise((resolve) =>
    running.child.stdout.on("data", () => running.output.stdout.includes("1. ") && resolve()),
  );
  running.child.kill("SIGINT");
  expect(await running).toMatchObject({ code: 1, stderr: expect.stringContaining("interrupted") });
  expect(leftIn(world)).toEqual([]);
});

test("--keep leaves work that the person can really settle", async () => {
  const person = await keptDemo(freshWorld());
  const [approved, stalled] = (await person.json("status")).changes;
  expect([approved.state, stalled.state]).toEqual(["approved", "needs-person"]);
  await person.ok("accept", approved.id, "--yes");
  await person.ok("rule", stalled.findings[0].id, "--for", "reviewer");
  await person.gitcollab("resume", stalled.id);
  await person.ok("accept", stalled.id, "--yes");
  expect(person.read("tip.js")).toContain("Math.round");
  expect(person.read("format.js")).toContain("toFixed(2)");
  const events = await person.json("log");
  expect(events.map(({ type }) => type)).toEqual(expect.arrayContaining(["said", "decided", "filed"]));
  expect(events.filter(({ type }) => type === "challenged").map(({ agrees }) => agrees)).toEqual([false, true]);
  await person.ok("accept", events.find(({ type }) => type === "planned").plan, "--yes");
  expect((await person.json("status")).changes).toMatchObject([{ title: "Print a receipt", state: "approved" }]);
  expect(await person.git("fsck", "--no-dangling")).toBe("");
});

test("the scripted reviewer judges the code, not the round", async () => {
  const world = freshWorld();
  const person = await keptDemo(world);
  await person.git("switch", "-c", "mine");
  await person.commit("Round up", {
    "split.js": person.read("split.js").replace("Math.floor", "Math.ceil"),
    "test.js": "",
  });
  const { code, stdout } = await person.gitcollab("review", "mine");
  expect(code).toBe(3);
  expect(stdout).toContain("335 + 334 + 334 = 1003");
});
