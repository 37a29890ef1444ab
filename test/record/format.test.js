import fs from "node:fs";
import { join } from "node:path";
import git from "isomorphic-git";
import { expect, test } from "vitest";
import { freshWorld } from "../support/fresh-world.js";
import { projectRoot } from "../support/world.js";

async function openFixture() {
  const world = freshWorld();
  await world.at(".").git("clone", "-q", join(projectRoot, "test/fixtures/format-1.bundle"), "project");
  const shell = world.at("project");
  await shell.ok("sync");
  return shell;
}

test("a repository of format 1 opens, and every event in it still applies", async () => {
  const shell = await openFixture();
  expect((await shell.json("log")).filter(({ type }) => type === "unreadable")).toEqual([]);
  expect(await shell.ok("log")).not.toContain("did not apply");
  expect(await shell.json("status")).toMatchObject({
    changes: [{ id: "c-log", state: "approved", reviewers: ["rex"] }],
    tasks: [],
    plans: [],
    warnings: [],
  });
  // The pending change passes by its patch once it is squashed, so this pins how patches are hashed.
  await shell.commit("Move on", { "other.js": "1\n" });
  await shell.commit("Squashed", { "log.js": "export const logs = true;\n" });
  const { steps } = await shell.json("verify", "HEAD~4..HEAD");
  expect(steps.map(({ state }) => state)).toEqual(["unapproved", "approved", "unapproved", "approved"]);
});

test("why leads from its line to the task, the plan and the ruling, and log exports them", async () => {
  const shell = await openFixture();
  const told = ["Retry uploads that fail.", "Count the tries in one place.", "A queue: too much", "Three stays"];
  for (const text of [await shell.ok("why", "retry.js:1"), await shell.ok("log", "--markdown")])
    for (const part of told) expect(text).toContain(part);
});

test("a text search finds a task or a plan by any of its events", async () => {
  const shell = await openFixture();
  const found = async (text) => (await shell.ok("log", "--grep", text)).match(/^[ctp]-\w+/gm);
  expect(await found("NO TEST SERVER")).toEqual(["t-retry"]);
  expect(await found("keep it small")).toEqual(["p-retry"]);
  expect(await found("server allows three")).toEqual(["t-retry", "c-retry"]);
});

test("a second implementation of git reads the journal as the format describes it", async () => {
  const shell = await openFixture();
  await shell.ok("init", "--yes", "--local");
  await shell.ok("decide", "Größe bleibt\nauf zwei Zeilen");
  const commits = await git.log({ fs, dir: shell.path, ref: "refs/collab/journal" });
  const events = commits.map(({ commit }) => JSON.parse(commit.message.trimEnd().split("\n").at(-1)));
  expect(events.reverse()).toEqual(await shell.json("log"));
});
