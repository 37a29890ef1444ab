import { expect, test } from "vitest";
import { fillJournal } from "../../bench/history.js";
import { freshWorld } from "../support/fresh-world.js";
import { approves, blocker, createTeam, objects } from "../support/team.js";
import { createRepository } from "../support/world.js";
import { appendEntry, createSharedTeam, eventFrom } from "../sync/support.js";

const statesOf = async (shell, range) => (await shell.json("verify", range)).steps.map(({ state }) => state);

async function squash(shell, commit, message = "Squashed (#1)") {
  await shell.git("merge", "--squash", commit);
  return shell.commit(message);
}

test("work in several commits and rounds passes when fast-forwarded, merged, rebased or squashed", async () => {
  const team = await createSharedTeam();
  const { person, ada, bob } = team;
  bob.script("review", objects([blocker("Wrong")]), approves());
  await ada.commit("Begin", { "one.js": "1\n" });
  await ada.handoff({ "app.js": "1\n" });
  expect(await person.gitcollab("verify", "collab/ada")).toMatchObject({
    code: 3,
    stdout: expect.stringContaining("changes were requested"),
  });
  await ada.handoff({ "app.js": "2\n" }, "Mend it");
  expect(await person.ok("verify", "collab/ada")).toContain("round 2, approved by bob");
  expect(await statesOf(person, "main..collab/ada~")).toEqual(["unapproved", "unapproved"]);

  const moved = await person.commit("Move on", { "other.js": "1\n" });
  const ways = {
    merged: () => person.git("merge", "--no-edit", "collab/ada"),
    rebased: () => person.git("cherry-pick", "main..collab/ada"),
    squashed: () => squash(person, "collab/ada"),
  };
  for (const [name, land] of Object.entries(ways)) {
    await person.git("checkout", "-q", "-b", name, moved);
    await land();
    expect(await statesOf(person, `${moved}..${name}`)).toEqual(["approved"]);
  }
  expect(await statesOf(person, `${moved}~..squashed`)).toEqual(["unapproved", "approved"]);

  await person.git("push", "-q", "origin", "squashed:main");
  await person.ok("sync", "--yes");
  const fresh = await team.clone("fresh");
  expect(await fresh.gitcollab("verify", "HEAD~..HEAD")).toMatchObject({
    code: 3,
    stdout: expect.stringContaining("no journal"),
  });
  await fresh.ok("sync");
  await fresh.ok("verify", "HEAD~..HEAD");
});

test("an approval that a rebase carries over passes, and so does the commit that it came from", async () => {
  const { person, ada, bob } = await createTeam();
  await ada.handoff({ "app.js": "1\n" });
  const before = await ada.git("rev-parse", "HEAD");
  await person.commit("Move on", { "other.js": "1\n" });
  await ada.git("rebase", "main");
  await ada.ok("wait");
  expect(bob.calls()).toHaveLength(1);
  for (const tip of ["collab/ada", before]) expect(await statesOf(person, tip)).toEqual(["approved"]);
});

test("a long range is judged like a short one", async () => {
  const world = freshWorld();
  const shell = await createRepository(world);
  const { landed } = await fillJournal(shell, 700);
  const { verified, steps } = await shell.json("verify", landed);
  expect([verified, steps.length > 40]).toEqual([true, true]);
});

test("an edit after approval fails, whatever note, trailer and title it has", async () => {
  const { person, ada } = await createTeam();
  await ada.handoff({ "app.py": "if a:\n    b()\n    c()\n" });
  const [{ id, commit }] = (await person.json("status")).changes;
  await person.git("merge", "--squash", commit);
  const edited = await person.commit(`Change the app\n\nCollab-Change: ${id}`, { "app.py": "if a:\n    b()\nc()\n" });
  await person.git("notes", "--ref=collab", "copy", commit, edited);
  expect(await person.gitcollab("verify", "HEAD~..HEAD")).toMatchObject({
    code: 3,
    stdout: expect.stringContaining("this content was not reviewed"),
  });

  await person.git("reset", "-q", "--hard", "HEAD~");
  const start = await person.git("rev-parse", "HEAD");
  await person.git("merge", "--no-ff", "--no-commit", commit);
  await person.commit("Merge", { "smuggled.js": "1\n" });
  expect(await statesOf(person, `${start}..HEAD`)).toEqual(["approved", "unapproved"]);

  // The approved tree, on a base that has moved, undoes what came between.
  await person.git("reset", "-q", "--hard", start);
  const fix = await person.commit("A fix", { "fix.js": "1\n" });
  const undoing = await person.git("commit-tree", "-p", fix, "-m", "Change the app", `${commit}^{tree}`);
  expect(await statesOf(person, `${fix}..${undoing}`)).toEqual(["unapproved"]);
});

test("one reviewer of two, a reopened or rejected change, and an override are not enough", async () => {
  const { person, ada, fin } = await createTeam({ agents: { ada: {}, bob: {}, fin: { role: "final-reviewer" } } });
  const said = async (range = "collab/ada") => (await person.json("verify", range)).uncovered.at(-1)?.reason;
  fin.script("review", objects([blocker("Wrong")]), approves());
  await ada.handoff({ "app.js": "1\n" });
  expect(await said()).toContain("changes were requested");
  await person.ok("accept", "--yes", "--override", "The release is due");
  expect(await said("HEAD~..HEAD")).toContain("by override: The release is due");
  expect((await person.gitcollab("verify", "HEAD~..HEAD")).code).toBe(3);
  await person.ok("review", "HEAD~..HEAD");
  await person.ok("verify", "HEAD~..HEAD");

  await ada.handoff({ "app.js": "2\n" });
  const commit = await ada.git("rev-parse", "HEAD");
  expect(await said()).toBeUndefined();
  await person.ok("reopen", "It crashes");
  expect(await said()).toContain("changes were requested");
  await person.ok("reject");
  expect(await said(commit)).toContain("was rejected");
});

test("a stack passes when squashed as one, and so does what accept merged near other edits", async () => {
  const text = (...edits) =>
    [..."abcdefgh"].map((line) => `${edits.includes(line) ? line.toUpperCase() : line}\n`).join("");
  const { person, ada } = await createTeam({ files: { "list.txt": text() } });
  await ada.handoff({ "list.txt": text("b") }, "Lower");
  await ada.handoff({ "two.js": "2\n" }, "Upper");
  await person.git("checkout", "-q", "-b", "forge");
  await squash(person, "collab/ada");
  expect((await person.json("verify", "forge")).steps).toMatchObject([{ state: "approved", changes: [{}, {}] }]);
  await person.git("reset", "-q", "--hard", "main");
  await person.commit("Move on", { "other.js": "1\n" });
  await squash(person, "collab/ada", "Both (#2)\n\n* Lower\n\n* Upper");
  expect(await statesOf(person, "HEAD~..HEAD")).toEqual(["approved"]);

  await person.git("checkout", "-q", "main");
  await person.commit("Edit nearby", { "list.txt": text("d") });
  await person.ok("accept", await ada.git("rev-parse", "HEAD"), "--squash", "--yes");
  expect(await statesOf(person, "HEAD~..HEAD")).toEqual(["approved"]);
});

test("it vouches for no empty range, no cut-off history and no change that it cannot read in full", async () => {
  const team = await createSharedTeam();
  const { person, ada } = team;
  for (const range of ["main", "main..nowhere", "a..b..c"])
    expect((await person.gitcollab("verify", range)).code).toBe(2);
  await ada.handoff({ "app.js": "1\n" });
  const [{ id }] = await team.changes();
  await appendEntry(person, eventFrom("k-other", "e-new", { type: "revoked", change: id }));
  expect((await person.json("verify", "collab/ada")).uncovered[0].reason).toContain("cannot read");

  await person.git("push", "-q", "origin", "collab/ada:work");
  const shallow = await team.clone("shallow", team.origin.path, "--depth=1", "--no-single-branch");
  expect((await shallow.gitcollab("verify", "main..origin/work")).stderr).toContain("--unshallow");
});
