import { expect, onTestFinished, test } from "vitest";
import { eventually } from "../support/team.js";
import { createRepository, createWorld } from "../support/world.js";

test("a bare repository that git uses only where it is named: run, sync, accept and uninstall", async () => {
  const world = createWorld();
  onTestFinished(async () => {
    await eventually(() => expect(world.processes()).toEqual([]));
    world.remove();
  });
  await createRepository(world, { name: "origin", flags: ["--initial-branch=develop"] });
  const outside = world.at(".");
  await outside.git("clone", "--bare", "origin", "bare.git");
  await world.at("bare.git").git("worktree", "add", "../project", "develop");
  await outside.git("config", "--global", "safe.bareRepository", "explicit");
  const person = world.at("project");
  const agents = {
    ada: { command: ["sh", "-c", "echo 1 > one.js"] },
    bob: { command: ["sh", "-c", `echo '{"status":"APPROVED"}'`] },
  };
  person.write({ ".gitcollabrc.json": JSON.stringify({ agents }) });
  await person.ok("init", "--yes", "--local");
  await person.ok("doctor");
  expect(await person.ok("run", "Add one")).toContain("approved");
  await person.ok("sync", "--yes");
  await person.ok("accept", "--yes");
  expect(person.read("one.js")).toBe("1\n");
  await eventually(() => expect(world.processes()).toEqual([]));
  await person.ok("uninstall");
  expect(await person.git("worktree", "list")).not.toContain(".collab");
});
