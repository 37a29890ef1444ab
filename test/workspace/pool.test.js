import { readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { openRepo } from "../../src/git/repo.ts";
import { findOwner } from "../../src/workspace/owner.ts";
import { removePool, withCheckout } from "../../src/workspace/pool.ts";
import { isPoolPath } from "../../src/workspace/pool-paths.ts";
import { freshProject, has, makeReadOnly } from "./project.js";

const files = { "a.txt": "one\n", "src/b.txt": "b\n", ".gitignore": "*.log\nbuild/\n" };
const state = (checkout) => checkout.git("status", "--porcelain", "--ignored");
const worktreeCount = async (person) => (await person.git("worktree", "list")).split("\n").length;

test.each([[[]], [["--object-format=sha256"]]])("each lease sees exactly its own commit (%j)", async (flags) => {
  const { person, project, lease } = await freshProject({ files, flags, name: "mon dépôt" });
  const first = await person.git("rev-parse", "HEAD");
  await person.commit("Two", { "a.txt": "two\n", "new/c.txt": "c\n" });
  for (const [revision, text] of [
    [first, "one\n"],
    ["main", "two\n"],
    [first, "one\n"],
  ]) {
    await lease(revision, async (checkout) => {
      expect([checkout.read("a.txt"), has(checkout, "new/c.txt")]).toEqual([text, revision === "main"]);
      expect(await checkout.git("rev-parse", "--abbrev-ref", "HEAD")).toBe("HEAD");
      expect(await state(checkout)).toBe("");
      expect(isPoolPath(project, checkout.path)).toBe(true);
    });
  }
  expect(isPoolPath(project, person.path)).toBe(false);
});

test("nothing that a reviewer did reaches the next lease", async () => {
  const { lease, person } = await freshProject({ files });
  await lease("HEAD", () => Promise.resolve());
  await lease("HEAD", async (checkout) => {
    checkout.write({ "a.txt": "ONE\n", "x.log": "", "build/deep/y": "", "src/[*].txt": "", "tracked.txt": "" });
    await checkout.git("update-index", "--skip-worktree", "a.txt");
    await checkout.git("add", "tracked.txt");
    await checkout.git("switch", "-qc", "mine");
    await checkout.git("init", "-q", "nested");
    makeReadOnly(checkout, "build/deep");
    rmSync(join(checkout.path, "src/b.txt"));
    checkout.write({ ".git": "gitdir: /nowhere\n" });
  });
  const next = await person.commit("Two", { "other.txt": "" });
  await lease(next, async (checkout) => {
    expect(readdirSync(checkout.path).sort()).toEqual([".git", ".gitignore", "a.txt", "other.txt", "src"]);
    expect([checkout.read("a.txt"), await state(checkout)]).toEqual(["one\n", ""]);
  });
  expect(await person.git("rev-parse", "mine")).not.toBe(next);
});

test("50 reviews at once share a bounded pool, one to a checkout", async () => {
  const { project, person } = await freshProject({ files });
  const head = await person.git("rev-parse", "HEAD");
  const [busy, seen] = [new Set(), new Set()];
  const review = async (checkout, owner) => {
    expect(busy.has(checkout.path)).toBe(false);
    busy.add(checkout.path);
    seen.add(basename(checkout.path));
    await person.git("status");
    expect(findOwner(project, checkout)).toBe(owner);
    busy.delete(checkout.path);
  };
  const owners = Array.from({ length: 50 }, (_, n) => (n % 2 ? `agent${n}` : undefined));
  await Promise.all(
    owners.map((owner) => withCheckout(project, head, { owner }, (checkout) => review(checkout, owner))),
  );
  expect([...seen].sort()).toEqual(["review-1", "review-2", "review-3"]);
  expect(await worktreeCount(person)).toBe(4);
});

test("waiting for a checkout can be cancelled", async () => {
  const { lease } = await freshProject({ config: { limits: { reviewers: 0 } } });
  const waiting = () => lease("HEAD", () => "got one", { signal: AbortSignal.timeout(100) });
  await expect(lease("HEAD", waiting)).rejects.toThrow(/abort/i);
});

test("the checkout is whole when the person's is sparse, and runs no hook", async () => {
  const { lease, person } = await freshProject({ files });
  await person.git("sparse-checkout", "set", "docs");
  person.write({ ".git/hooks/post-checkout": "#!/bin/sh\ntouch hooked\n" });
  for (let round = 0; round < 2; round++) {
    await lease("HEAD", async (checkout) =>
      expect([has(checkout, "src/b.txt"), has(checkout, "hooked")]).toEqual([true, false]),
    );
  }
  expect(has(person, "src/b.txt")).toBe(false);
});

test.each(
  Object.entries({
    deleted: ({ path }) => rmSync(path, { recursive: true }),
    "without its git dir": ({ gitDir }) => rmSync(gitDir, { recursive: true }),
    "half-made": ({ gitDir }) => {
      for (const name of ["index", "collab-index", "collab-pool"]) rmSync(join(gitDir, name));
      writeFileSync(join(gitDir, "locked"), "initializing");
    },
    "with a stale lock": ({ gitDir }) => writeFileSync(join(gitDir, "index.lock"), ""),
    "with a damaged index": ({ gitDir }) => writeFileSync(join(gitDir, "index"), "junk"),
    "with a damaged HEAD": ({ gitDir }) => writeFileSync(join(gitDir, "HEAD"), ""),
  }),
)("a slot that is %s heals", async (_, damage) => {
  const { lease, person } = await freshProject({ files });
  const slot = await lease("HEAD", async (checkout) => checkout);
  damage(slot);
  await lease("HEAD", async (checkout) => {
    expect([checkout.path, checkout.read("a.txt"), await state(checkout)]).toEqual([slot.path, "one\n", ""]);
  });
  expect(await worktreeCount(person)).toBe(2);
});

test("the pool follows a repository that was moved", async () => {
  const { lease, world, project } = await freshProject({ files, name: "old/project" });
  await lease("HEAD", () => Promise.resolve());
  renameSync(join(world.root, "old"), join(world.root, "new"));
  const person = world.at("new/project");
  const moved = { ...project, repo: await openRepo(person.path, world.env) };
  const status = await withCheckout(moved, await person.git("rev-parse", "HEAD"), {}, ({ path }) =>
    state(world.at(path)),
  );
  expect([status, await worktreeCount(person)]).toEqual(["", 2]);
});

test("a missing required filter is named, and leaves no half-made worktree", async () => {
  const { lease, person } = await freshProject({ files: { ".gitattributes": "*.bin filter=lfs\n", "a.bin": "x" } });
  await person.git("config", "filter.lfs.process", "git-lfs filter-process");
  await person.git("config", "filter.lfs.required", "true");
  const error = await lease("HEAD", () => "ran").catch((thrown) => thrown);
  expect(error).toMatchObject({
    message: expect.stringMatching(/required filter/),
    hint: expect.stringMatching(/git-lfs/),
  });
  expect([await worktreeCount(person), has(person, "../project.collab/pool/review-1")]).toEqual([1, false]);
});

test("removing the pool spares busy and foreign worktrees", async () => {
  const { lease, person, project } = await freshProject({ files });
  const pool = `${person.path}.collab/pool`;
  await person.git("worktree", "add", "-q", "--detach", `${pool}/review-2`);
  await lease("HEAD", async () => {
    await lease("HEAD", async ({ path }) => expect(basename(path)).toBe("review-3"));
    await removePool(project);
    expect(readdirSync(pool).sort()).toEqual(["review-1", "review-2"]);
  });
  await person.git("worktree", "remove", `${pool}/review-2`);
  await removePool(project);
  expect([has(person, "../project.collab/pool"), await worktreeCount(person)]).toEqual([false, 1]);
});

test("work in a checkout whose lease was taken over does not count", async () => {
  const { lease, person } = await freshProject({ files });
  const sleeper = lease("HEAD", async () => {
    rmSync(join(person.path, ".git/collab/locks/review-1.lock"), { recursive: true });
    await lease("HEAD", () => Promise.resolve());
    return "approved";
  });
  await expect(sleeper).rejects.toThrow(/while it was in use/);
});
