import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import which from "which";
import { eventually } from "../support/team.js";
import { recordStarts, setHookSetting, setUp, trailer } from "./support.js";

const commit = (shell, ...paragraphs) =>
  shell.run("git", ["commit", "-q", "--allow-empty", ...paragraphs.flatMap((text) => ["-m", text])]);
const markerOf = async (shell) => join(await shell.git("rev-parse", "--absolute-git-dir"), "collab-handoff");

async function recorded(options) {
  const made = await setUp(options);
  return { ...made, starts: await recordStarts(made.world, made.person) };
}

test("a handoff marks the worktree, says who committed, and starts the worker there", async () => {
  const { ann, person, starts } = await recorded();
  const agent = ann.with({ GITCOLLAB_AGENT: "ann", CODEX_THREAD_ID: "abc" });
  expect(await commit(agent, "Work", "COLLAB-status: read-only", "Co-Authored-By: A <a@example.com>")).toEqual({
    code: 0,
    stdout: "",
    stderr: "",
  });
  expect(readFileSync(await markerOf(ann), "utf8")).toBe("GITCOLLAB_AGENT=ann\nCODEX_THREAD_ID=1\n");
  expect(await starts.of("post-commit")).toEqual([{ args: "hook post-commit", cwd: ann.path, stdin: "" }]);
  await eventually(() => expect(person.read(".git/collab/worker.log")).toBe("recorder ran\n"));
});

test("an ordinary commit starts no node and no git", async () => {
  const { world, ann } = await setUp();
  await setHookSetting(ann, "node", "/missing/node");
  await commit(ann, "Fill the cache");
  const trace = join(world.root, "trace");
  expect((await commit(ann.with({ GIT_TRACE: trace }), "Work")).stderr).toBe("");
  expect(readFileSync(trace, "utf8").match(/built-in: git [a-z-]+/g)).toEqual(["built-in: git commit"]);
  expect(existsSync(await markerOf(ann))).toBe(false);
});

test("hooks fire in the person's checkout and in a worktree that the person adds, with a bare PATH", async () => {
  const { world, person, starts } = await recorded();
  await person.git("switch", "-qc", "topic");
  await person.git("worktree", "add", "-q", "../mine");
  for (const shell of [person, world.at("mine")]) {
    const args = ["commit", "--allow-empty", "-m", "Work", "-m", trailer];
    expect((await shell.with({ PATH: "/nowhere" }).run(which.sync("git"), args)).stderr).toBe("");
  }
  const folders = (await starts.of("post-commit", 2)).map(({ cwd }) => cwd);
  expect(folders.sort()).toEqual([world.at("mine").path, person.path]);
});

test.each(["setsid", "node"])("detached by %s, the worker outlives the caller's process group", async (means) => {
  const { world, ann, starts } = await recorded();
  if (means === "node") await setHookSetting(ann, "setsid", "");
  const env = { ...ann.env, RECORDER_GATE: join(world.root, "gate") };
  const script = `git commit -q --allow-empty -m Work -m "${trailer}"; kill -KILL 0`;
  const [, signal] = await once(spawn("sh", ["-c", script], { cwd: ann.path, env, detached: true }), "close");
  expect(signal).toBe("SIGKILL");
  world.at(".").write({ gate: "" });
  expect(await starts.of("post-commit")).toHaveLength(1);
});

test("the trailer on the base branch gets a warning whose advice works", async () => {
  const { person, starts } = await recorded();
  const before = await person.git("rev-parse", "main");
  const { code, stderr } = await commit(person, "Work", trailer);
  expect([code, existsSync(await markerOf(person))]).toEqual([0, false]);
  expect(stderr).toMatch(/^gitcollab: warning: nothing is reviewed on main.*\n$/);
  const advice = /git switch.*/.exec(stderr)[0].replace("<name>", "topic");
  await person.run("sh", ["-c", `${advice} --allow-empty`]);
  expect(await person.git("rev-parse", "main")).toBe(before);
  expect(await starts.of("post-commit")).toHaveLength(1);
});

test("a rebase of many handoffs starts one worker, after it", async () => {
  const { ann, person, starts } = await recorded();
  for (const n of [1, 2, 3, 4, 5]) await ann.with({ GITCOLLAB_HOOK: "off" }).commit(`Work\n\n${trailer}`, { [n]: "x" });
  await person.commit("Move on");
  await ann.git("rebase", "-q", "main");
  expect(existsSync(await markerOf(ann))).toBe(true);
  await starts.of("post-rewrite");
  expect(starts.all().map(({ args }) => args)).toEqual(["hook post-rewrite"]);
});

test("with the marker, exit code 75 refuses a commit and any other failure only warns", async () => {
  const { ann, starts } = await recorded();
  await commit(ann, "Work", trailer);
  expect((await commit(ann.with({ RECORDER_EXIT: "75" }), "More")).code).toBe(1);
  expect(await commit(ann.with({ RECORDER_EXIT: "1" }), "More")).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("could not be checked"),
  });
  expect(await starts.of("post-commit", 2)).toHaveLength(2);
  expect((await commit(ann.with({ RECORDER_EXIT: "75", GITCOLLAB_HOOK: "off" }), "More")).code).toBe(0);
});

test("the repository's guard applies to a worktree without a marker", async () => {
  const { ann, person } = await recorded();
  expect((await commit(ann.with({ RECORDER_EXIT: "75" }), "Work")).code).toBe(0);
  person.write({ ".git/collab/guarded": "" });
  expect((await commit(ann.with({ RECORDER_EXIT: "75" }), "Work")).code).toBe(1);
});

test.each(["node", "launcher", "bundle"])("with its %s gone, the install warns and fails no commit", async (part) => {
  const { world, ann } = await setUp();
  await setHookSetting(ann, part, "/moved/away");
  rmSync(join(world.bin, "node"));
  for (const message of [trailer, "Later"]) {
    expect(await commit(ann, "Work", message)).toMatchObject({
      code: 0,
      stderr: expect.stringContaining("warning: /moved/away is gone"),
    });
  }
  expect(existsSync(await markerOf(ann))).toBe(true);
});
