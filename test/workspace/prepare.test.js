import { mkdirSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { removePool } from "../../src/workspace/pool.ts";
import { createRepository } from "../support/world.js";
import { freshProject, has } from "./project.js";

const ignore = { ".gitignore": "node_modules/\n.env\n*.pem\n" };
const setup = "mkdir -p node_modules/dep && cp package-lock.json node_modules/dep/index.js";
const withSetup = { config: { setup }, files: { ...ignore, "package-lock.json": "v1" } };

test("with nothing to do, no process is started", async () => {
  const { lease, prepare, project, addAgent } = await freshProject();
  const checkouts = [await addAgent(), await lease("HEAD", async (checkout) => checkout)];
  project.repo.env = { PATH: "/nowhere" };
  for (const checkout of checkouts) expect(await prepare(checkout)).toEqual({ ok: true, ran: false });
});

test("setup runs again in the pool only for another lockfile or command", async () => {
  const { lease, prepare, person, project } = await freshProject(withSetup);
  const visit = () =>
    lease("HEAD", async (checkout) => [(await prepare(checkout)).ran, checkout.read("node_modules/dep/index.js")]);
  expect(await visit()).toEqual([true, "v1"]);
  await person.commit("Code", { "a.js": "" });
  expect(await visit()).toEqual([false, "v1"]);
  await person.commit("Upgrade", { "package-lock.json": "v2" });
  expect(await visit()).toEqual([true, "v2"]);
  project.config.setup += " && true";
  expect(await visit()).toEqual([true, "v2"]);
});

test("what a check adds to node_modules is removed, and an edit there brings a fresh setup", async () => {
  const { lease, prepare } = await freshProject(withSetup);
  const visit = (leftBehind) =>
    lease("HEAD", async (checkout) => {
      const { ran } = await prepare(checkout);
      expect(readdirSync(join(checkout.path, "node_modules"), { recursive: true })).toEqual(["dep", "dep/index.js"]);
      expect([checkout.read("node_modules/dep/index.js"), has(checkout, "dist")]).toEqual(["v1", false]);
      checkout.write(leftBehind);
      return ran;
    });
  await visit({ "node_modules/dep/extra.js": "", "node_modules/.cache/x": "", "dist/out.js": "" });
  expect(await visit({ "node_modules/dep/index.js": "v9" })).toBe(false);
  expect(await visit({})).toBe(true);
});

test("a failed setup gives its output, and is tried again", async () => {
  const { lease, prepare, runsOf } = await freshProject({ config: { setup: "echo no registry; exit 7" } });
  for (let round = 0; round < 2; round++) {
    expect(await lease("HEAD", prepare)).toEqual({
      ok: false,
      error: expect.stringMatching(/exited with 7\nno registry$/),
    });
  }
  expect(runsOf("echo no registry; exit 7")).toBe(2);
});

test("an agent's uncommitted manifest counts, and its work stays", async () => {
  const { addAgent, prepare } = await freshProject(withSetup);
  const agent = await addAgent();
  agent.write({ "draft.js": "mine" });
  expect([(await prepare(agent)).ran, (await prepare(agent)).ran]).toEqual([true, false]);
  agent.write({ "packages/new/package.json": "{}" });
  expect([(await prepare(agent)).ran, (await prepare(agent)).ran]).toEqual([true, false]);
  rmSync(join(agent.path, "node_modules"), { recursive: true });
  expect([(await prepare(agent)).ran, agent.read("draft.js")]).toEqual([true, "mine"]);
});

test.each([".env\nkeys/\nnotes.txt\n", "\ufeff.env \r\n\r\n# keys\r\n  ./keys/*.pem\t\r\nnotes.txt"])(
  "the ignored files that the person's .worktreeinclude names are copied (%j)",
  async (list) => {
    const { lease, prepare, person } = await freshProject({ files: { ...ignore, ".worktreeinclude": "other.pem\n" } });
    person.write({ ".worktreeinclude": list, ".env": "A=1", "keys/a.pem": "k", "other.pem": "", "notes.txt": "" });
    const visit = () =>
      lease("HEAD", async (checkout) => {
        await prepare(checkout);
        return [".env", "keys/a.pem", "other.pem", "notes.txt"].filter((file) => has(checkout, file));
      });
    expect(await visit()).toEqual([".env", "keys/a.pem"]);
    person.write({ ".worktreeinclude": "" });
    expect(await visit()).toEqual([]);
  },
);

test("an included file follows the person's until the agent edits it", async () => {
  const { addAgent, prepare, person } = await freshProject({ files: { ...ignore, ".worktreeinclude": ".env\n" } });
  const agent = await addAgent();
  const after = async (text) => {
    person.write({ ".env": text });
    await prepare(agent);
    return agent.read(".env");
  };
  expect([await after("A=1"), await after("A=22")]).toEqual(["A=1", "A=22"]);
  agent.write({ ".env": "A=mine" });
  expect(await after("A=333")).toBe("A=mine");
});

test("an included file is not copied through a commit's link, nor to where it could be committed", async () => {
  const { addAgent, prepare, person, world } = await freshProject({ files: { ".gitignore": "*.pem\n" } });
  const agent = await addAgent();
  mkdirSync(join(world.root, "outside"));
  symlinkSync(join(world.root, "outside"), join(agent.path, "keys"));
  person.write({ ...ignore, ".worktreeinclude": "*.pem\n.env\n", "keys/a.pem": "k", ".env": "A=1" });
  expect(await prepare(agent)).toEqual({ ok: true, ran: false });
  expect([readdirSync(join(world.root, "outside")), has(agent, ".env")]).toEqual([[], false]);
});

async function projectWithSubmodule() {
  const fresh = await freshProject();
  const add = (shell, name) =>
    shell.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", `../${name}`, name);
  await createRepository(fresh.world, { name: "inner", files: { "inner.txt": "deep" } });
  const lib = await createRepository(fresh.world, { name: "lib", files: { "lib.txt": "one" } });
  await add(lib, "inner");
  await lib.commit("Add inner");
  await add(fresh.person, "lib");
  await fresh.person.git("-c", "protocol.file.allow=always", "submodule", "update", "-q", "--init", "--recursive");
  await fresh.person.commit("Add lib");
  return fresh;
}

test("a submodule commit that only the agent has is reviewed, and survives the pool's removal", async () => {
  const { addAgent, prepare, lease, world, project } = await projectWithSubmodule();
  const agent = await addAgent();
  expect(await prepare(agent)).toEqual({ ok: true, ran: false });
  expect(await agent.git("status", "--porcelain")).toBe("");
  const unpushed = await world.at(join(agent.path, "lib")).commit("Change", { "lib.txt": "two" });
  await prepare(agent);
  await agent.commit("Bump lib");
  const visit = (revision) =>
    lease(revision, async (checkout) => {
      expect(await prepare(checkout)).toEqual({ ok: true, ran: false });
      const seen = [checkout.read("lib/lib.txt"), checkout.read("lib/inner/inner.txt"), has(checkout, "lib/stray")];
      checkout.write({ "lib/stray": "" });
      return seen;
    });
  expect(await visit("main")).toEqual(["one", "deep", false]);
  expect(await visit("main")).toEqual(["one", "deep", false]);
  expect(await visit("collab/claude")).toEqual(["two", "deep", false]);
  await removePool(project);
  expect(await agent.git("-C", "lib", "rev-parse", "HEAD")).toBe(unpushed);
});

test("an agent's untouched submodule follows its branch", async () => {
  const { addAgent, prepare, person, world } = await projectWithSubmodule();
  const agent = await addAgent();
  await prepare(agent);
  await world.at("project/lib").commit("Change", { "lib.txt": "two" });
  await person.commit("Bump lib");
  await agent.git("merge", "-q", "main");
  await prepare(agent);
  expect(agent.read("lib/lib.txt")).toBe("two");
});

test("a commit's .gitmodules cannot pull in a local repository or change the config", async () => {
  const { prepare, lease, person, world } = await freshProject();
  const other = await createRepository(world, { name: "private" });
  person.write({ ".gitmodules": '[submodule "x"]\npath = x\nurl = ../private\n' });
  await person.git("add", ".gitmodules");
  await person.git("update-index", "--add", "--cacheinfo", `160000,${await other.git("rev-parse", "HEAD")},x`);
  await person.git("commit", "-qm", "Add x");
  const config = person.read(".git/config");
  expect(await lease("HEAD", prepare)).toEqual({
    ok: false,
    error: expect.stringMatching(/submodule x was not found/),
  });
  expect(person.read(".git/config")).toBe(config);
});
