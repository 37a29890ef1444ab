import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { outcome, refused } from "../run/support.js";
import { approves, blocker, createTeam, objects } from "../support/team.js";

/** Two changes on ada's branch. `reviews` are bob's answers, the first two for these. */
async function stack(...reviews) {
  const team = await createTeam();
  if (reviews.length > 0) team.bob.script("review", ...reviews);
  const ids = {};
  for (const name of ["lower", "upper"]) {
    team.ada.write({ [name]: `${name}\n` });
    ids[name] = (await outcome(team.ada, "handoff", "-m", `Add ${name}`, "--wait")).id;
  }
  const landed = () => ["lower", "upper"].filter((name) => existsSync(join(team.person.path, name)));
  return { ...team, ...ids, landed };
}

test.each([[[]], [["--squash"]]])("accepting the top lands the whole stack %j", async (flags) => {
  const { person, ada, lower, upper, landed, changes } = await stack();
  expect(await outcome(person, "accept", upper, "--yes", ...flags)).toMatchObject({ changes: [lower, upper] });
  expect([landed(), await changes()]).toEqual([["lower", "upper"], []]);
  expect(await ada.git("rev-parse", "HEAD")).toBe(await person.git("rev-parse", "main"));
});

test("a stack is squashed one change at a time, even after the target has edited the lower one's lines", async () => {
  const { person, lower, upper, landed } = await stack();
  await person.ok("accept", lower, "--yes", "--squash");
  expect(landed()).toEqual(["lower"]);
  await person.commit("Edit lower", { lower: "edited\n" });
  await person.ok("accept", upper, "--yes", "--squash");
  expect(await person.git("log", "-3", "--format=%s")).toBe("Add upper\nEdit lower\nAdd lower");
  expect(person.read("lower")).toBe("edited\n");
});

test("an unapproved top does not land with the approved change below it", async () => {
  const { person, ada, upper, landed } = await stack(approves(), objects([blocker("Leak")]));
  await refused(person.gitcollab("accept", upper, "--yes", "--only-approved"), 1, /is not approved/);
  await person.ok("accept", "--yes");
  expect([landed(), ada.read("upper")]).toEqual([["lower"], "upper\n"]);
});

test("a rejected change blocks the one on it, until the whole branch is reviewed again", async () => {
  const { person, ada, bob, lower, upper, landed } = await stack();
  await person.ok("reject", lower);
  for (const flags of [[], ["--only-approved"], ["--squash"]])
    await refused(person.gitcollab("accept", upper, "--yes", ...flags), 1, /stands on c-\w+, which is rejected/);
  await ada.git("rm", "-q", "lower");
  await ada.handoff({ upper: "on its own\n" }, "Drop lower");
  expect(bob.calls()[2].prompt).toMatch(/new file.*\+on its own/s);
  await person.ok("accept", "--yes");
  expect(landed()).toEqual(["upper"]);
});

test("a reopened change blocks the one on it, and the next handoff must answer the report", async () => {
  const { person, ada, bob, lower, upper, landed } = await stack();
  await person.ok("reopen", lower, "Broken on my phone");
  await refused(person.gitcollab("accept", upper, "--yes", "--only-approved"), 1, /is not approved/);
  await ada.handoff({ lower: "mended\n" });
  expect(bob.calls()[2].prompt).toContain("Broken on my phone");
  await person.ok("accept", "--yes");
  expect(landed()).toEqual(["lower", "upper"]);
});

test("a driver mends a reopened change apart from the one on it", async () => {
  const { person, ada, lower, upper } = await stack();
  await person.ok("reopen", lower, "Broken on my phone");
  ada.script("build", { write: { lower: "mended\n" }, replies: "fixed" });
  await person.ok("resume");
  await refused(person.gitcollab("accept", upper, "--yes"), 1, /stands on/);
  for (const id of [lower, upper]) await person.ok("accept", id, "--yes");
  expect([person.read("lower"), person.read("upper")]).toEqual(["mended\n", "upper\n"]);
});

test("rejecting the top puts the branch back on the change below", async () => {
  const { person, upper, landed } = await stack();
  await person.ok("reject", upper);
  await person.ok("accept", "--yes");
  expect(landed()).toEqual(["lower"]);
});

test("a clean rebase keeps both approvals", async () => {
  const { person, ada, bob, lower, upper } = await stack();
  await person.commit("Meanwhile", { other: "other\n" });
  await ada.git("rebase", "main");
  await ada.ok("wait");
  expect(await outcome(person, "accept", upper, "--yes")).toMatchObject({ changes: [lower, upper] });
  expect(bob.calls()).toHaveLength(2);
});
