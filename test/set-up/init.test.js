import { execFileSync } from "node:child_process";
import { cpSync, lstatSync, readdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { freshWorld } from "../support/fresh-world.js";
import { createRepository } from "../support/world.js";
import { configured, has, recordStarts, setUp, trailer, twoAgents } from "./support.js";

const stampsUnder = (folder) =>
  readdirSync(folder, { recursive: true }).flatMap((file) => {
    const stat = lstatSync(join(folder, file));
    return stat.isFile() ? [`${file} ${stat.mtimeMs}`] : [];
  });

test("init detects the base, the agents and the commands, and says what to type next", async () => {
  const world = freshWorld();
  world.at(world.bin).write({ claude: "#!/bin/sh\n", gemini: "#!/bin/sh\n", make: "#!/bin/sh\n" });
  const person = await createRepository(world, { files: { Makefile: "test:\n" }, flags: ["-b", "trunk"] });
  await person.git("switch", "-qc", "topic");
  const output = await person.ok("init", "--yes");
  expect(JSON.parse(person.read(".gitcollabrc.json"))).toEqual({
    base: "trunk",
    agents: { claude: { cli: "claude" }, gemini: { cli: "gemini" } },
    checks: { test: "make test" },
  });
  expect(output).toMatch(/passed +the check test, on trunk/);
  expect(output).toMatch(/Next\n +gitcollab open claude .*\n +gitcollab open gemini .*\n +gitcollab run /);
  expect(await person.ok("status")).toContain("next: gitcollab open claude, or unattended");
  expect(output).toContain("This machine has no sandbox");
  expect(await world.at(await person.ok("path", "gemini")).git("branch", "--show-current")).toBe("collab/gemini");
  expect(await person.git("status", "--short")).toBe("?? .gitcollabrc.json\n?? AGENTS.md");
});

test("without a terminal and without --yes, init changes nothing and says so", async () => {
  const { world, person } = await configured();
  const before = stampsUnder(world.root);
  const { code, stderr } = await person.gitcollab("init");
  expect(code).toBe(1);
  expect(stderr).toMatch(/ann: builder[\s\S]*nothing was changed[\s\S]*init --yes/);
  expect(stampsUnder(world.root)).toEqual(before);
});

test("a second init touches no file of the checkout, the worktrees or the hooks", async () => {
  const { world, person } = await setUp({ config: { ...twoAgents, checks: { test: "true" } } });
  const stamps = () => stampsUnder(world.root).filter((line) => !line.includes("collab-owner"));
  const before = stamps();
  expect(await person.ok("init")).not.toMatch(/wrote|installed|set up|approved/);
  expect(stamps()).toEqual(before);
});

test("--local leaves git status clean, also when init runs again without it", async () => {
  const person = await createRepository(freshWorld(), { files: { "AGENTS.md": "Be kind.\n" } });
  await person.ok("init", "--yes", "--local");
  await person.ok("agent", "add", "ann", "--", "true");
  rmSync(join(person.path, ".git/collab"), { recursive: true });
  await person.ok("init", "--yes");
  expect(await person.git("status", "--short")).toBe("");
});

test("--local also keeps a config that the person wrote out of git", async () => {
  const person = await createRepository(freshWorld());
  person.write({ ".gitcollabrc.yaml": "maxRounds: 2\n" });
  await person.ok("init", "--yes", "--local");
  expect(await person.git("status", "--short")).toBe("");
  await person.ok("uninstall");
  expect(await person.git("status", "--short")).toBe("?? .gitcollabrc.yaml");
});

test("a broken set-up or check shows at init", async () => {
  const { person } = await configured({ config: { ...twoAgents, checks: { test: "echo it broke; exit 3" } } });
  expect(await person.ok("init", "--yes")).toMatch(/exits with 3 on main, before any change\n +it broke/);
  await person.ok("config", "set", "setup", "echo no network; false");
  expect(await person.ok("init")).toMatch(/warning: setup .* exited with 1\nno network/);
});

test("a worktree gets its included files and runs setup once", async () => {
  const files = { ".gitignore": ".env\nruns\n", ".worktreeinclude": ".env\n" };
  const { person, agent } = await configured({ config: { ...twoAgents, setup: "echo ran >>runs" }, files });
  person.write({ ".env": "PORT=1\n" });
  await person.ok("init", "--yes");
  await person.ok("init");
  expect([agent("ann").read(".env"), agent("ann").read("runs")]).toEqual(["PORT=1\n", "ran\n"]);
});

test("init restores deleted state and a deleted worktree, staged work included", async () => {
  const { person, ann } = await setUp();
  ann.write({ "staged.txt": "precious\n" });
  await ann.git("add", "staged.txt");
  for (const path of [ann.path, join(person.path, ".git/collab")]) rmSync(path, { recursive: true });
  expect((await person.gitcollab("doctor")).code).toBe(1);
  await person.ok("init", "--yes");
  expect([ann.read("staged.txt"), await ann.git("status", "--short")]).toEqual(["precious\n", "A  staged.txt"]);
  await person.ok("doctor");
});

test.each([
  ["alone", ["project"]],
  ["with its worktrees", ["project", "project.collab"]],
])("init repairs a repository that was moved %s", async (_, folders) => {
  const { world, ann } = await setUp();
  ann.write({ "draft.txt": "unsaved\n" });
  for (const name of folders) renameSync(join(world.root, name), join(world.root, name.replace("project", "moved")));
  const moved = world.at("moved");
  expect((await moved.gitcollab("doctor")).code).toBe(1);
  await moved.ok("init");
  expect(await world.at("moved.collab/ann").git("status", "--short")).toBe("?? draft.txt");
  await moved.ok("doctor");
});

test("init in a copy of the repository leaves the original's worktrees alone", async () => {
  const { world, person, ann } = await setUp();
  cpSync(person.path, join(world.root, "copy"), { recursive: true });
  await world.at("copy").ok("init");
  const commonDir = (shell) => shell.git("rev-parse", "--git-common-dir");
  expect(await commonDir(ann)).toBe(join(person.path, ".git"));
  expect(await commonDir(world.at("copy.collab/ann"))).toBe(join(world.root, "copy/.git"));
});

const hasReftable =
  execFileSync("git", ["version"], { encoding: "utf8" }).localeCompare("git version 2.45", "en", { numeric: true }) > 0;

test.for([
  ["spaces, accents and quotes in its path", { name: "mon dépôt [it's $x]" }],
  ["SHA-256", { flags: ["--object-format=sha256"] }],
  ["reftable", { flags: ["--ref-format=reftable"] }],
])("the hooks fire in a repository with %s", async ([kind, options], { skip }) => {
  if (kind === "reftable" && !hasReftable) skip("this git has no reftable");
  const { world, person, ann } = await setUp(options);
  await person.ok("doctor");
  const starts = await recordStarts(world, person);
  const onBase = await person.run("git", ["commit", "--allow-empty", "-m", "Work", "-m", trailer]);
  expect(onBase.stderr).toContain("nothing is reviewed on main");
  await ann.commit(`Work\n\n${trailer}`);
  expect(await starts.of("post-commit")).toMatchObject([{ cwd: ann.path }]);
});

test("a bare repository is set up from the person's worktree", async () => {
  const { world } = await configured();
  await world.at(".").git("clone", "-q", "--bare", "project", "bare.git");
  await world.at("bare.git").git("worktree", "add", "-q", "../main", "main");
  const person = world.at("main");
  await person.ok("init", "--yes");
  await person.ok("config", "set", "maxRounds", "2");
  expect(await person.git("status", "--short")).toBe(" M .gitcollabrc.json\n?? AGENTS.md");
  expect(await person.ok("doctor")).toContain("the hooks fire in ann's worktree");
  await person.ok("uninstall");
  expect([has(world.at("bare.collab")), has(person, "AGENTS.md")]).toEqual([false, false]);
});

test("before the first commit, init does what it can and says what remains", async () => {
  const world = freshWorld();
  await world.at(".").git("init", "-q", "-b", "dev", "project");
  const person = world.at("project");
  person.write({ ".gitcollabrc.json": JSON.stringify(twoAgents) });
  expect(await person.ok("init", "--yes")).toContain("Make the first commit");
  await person.commit("Start");
  expect(await person.ok("init")).toMatch(/set up +ann's worktree/);
  expect((await person.json("config")).base).toBe("dev");
});

test("a missing filter leaves no half-made worktree or branch", async () => {
  const { person, agent } = await configured({ files: { ".gitattributes": "*.md filter=lfs\n" } });
  await person.git("config", "filter.lfs.smudge", "git-lfs smudge");
  await person.git("config", "filter.lfs.required", "true");
  expect(await person.gitcollab("init", "--yes")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("git-lfs"),
  });
  expect([has(agent("ann")), await person.git("branch", "--list", "collab/*")]).toEqual([false, ""]);
});

test("a folder in a worktree's place is never taken over", async () => {
  const { person, agent } = await configured();
  agent("ann").write({ "mine.txt": "mine" });
  expect((await person.gitcollab("init", "--yes")).stderr).toContain("exists and is no worktree");
  expect(readdirSync(agent("ann").path)).toEqual(["mine.txt"]);
});

test("worktrees can live inside the checkout, or behind a link", async () => {
  const { world, person } = await setUp({ config: { ...twoAgents, worktrees: ".agents" } });
  expect(await person.git("status", "--short")).toBe("?? AGENTS.md");
  world.at("disk").write({ keep: "" });
  symlinkSync(join(world.root, "disk"), join(world.root, "link"));
  await person.ok("config", "set", "worktrees", "../link/trees");
  await person.ok("init");
  expect(await world.at("disk/trees/ann").git("branch", "--show-current")).toBe("collab/ann");
  await person.ok("doctor");
});
