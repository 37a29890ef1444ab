import { expect, test } from "vitest";
import { approves, blocker, createTeam, edit, eventually, objects, TRAILER } from "../support/team.js";

test("a commit on a detached HEAD is a handoff, and read-only too", async () => {
  const { ada, bob, open } = await createTeam();
  bob.script("review", objects([blocker("Odd")], { gate: "go" }), approves());
  await ada.git("switch", "-q", "--detach");
  await ada.commitHandoff(edit(1));
  await bob.called();
  expect((await ada.run("git", ["commit", "--allow-empty", "-m", "More"])).stderr).toContain("read-only");
  open("go");
  expect((await ada.gitcollab("wait")).code).toBe(3);
  await ada.commitHandoff(edit(2));
  expect(await ada.json("wait")).toMatchObject({ state: "approved", round: 2 });
});

test("an amend keeps the state if the tree is the same, and is a new round if it is not", async () => {
  const { ada, bob } = await createTeam();
  bob.script("review", approves(), objects([blocker("Odd")]));
  await ada.git("config", "notes.rewriteRef", "refs/notes/*");
  await ada.handoff(edit(2));
  const reworded = await ada.commitHandoff({}, "Better words", "--amend");
  expect(await ada.json("wait")).toMatchObject({ state: "approved", round: 1, commit: reworded });
  await ada.commitHandoff(edit(3), "Better words", "--amend");
  expect(await ada.json("wait")).toMatchObject({ state: "changes-requested", round: 2 });
  await ada.commitHandoff({}, "Other words", "--amend");
  expect(await ada.json("wait")).toMatchObject({ state: "changes-requested", round: 2 });
  expect(bob.calls()).toHaveLength(2);
});

test("a rebase keeps approval and findings for an identical patch, if the checks pass again", async () => {
  const checks = { test: "! grep -q 2 app.js || test ! -e strict" };
  const { ada, bob, person } = await createTeam({ config: { checks } });
  bob.script("review", objects([blocker("The value is odd")]), approves());
  await ada.handoff(edit(1));
  await ada.handoff(edit(2), "Make it even");
  await person.commit("Other work", { "other.js": "other\n" });
  await ada.git("rebase", "-q", "main");
  const commit = await ada.git("rev-parse", "HEAD");
  expect(await ada.json("wait")).toMatchObject({ state: "approved", commit });
  expect(await person.ok("log")).toMatch(/The value is odd +fixed in round 2.*same patch/s);

  await person.commit("Be strict", { strict: "" });
  await ada.git("rebase", "-q", "main");
  expect(await ada.gitcollab("wait")).toMatchObject({ code: 3, stdout: expect.stringContaining("Check test fails") });
  expect(bob.calls()).toHaveLength(2);
});

test("a rebase that changes the patch, if only in its indentation, gets a review of the whole", async () => {
  const { ada, bob, person } = await createTeam();
  bob.script("review", approves(), objects([blocker("Indented")]));
  await ada.handoff({ "app.py": "if a:\n  b()\n  c()\n" });
  await person.commit("Other work", { "other.js": "other\n" });
  await ada.git(
    "rebase",
    "-q",
    "main",
    "--exec",
    "printf 'if a:\\n  b()\\nc()\\n' > app.py; git commit -qa --amend -C HEAD",
  );
  expect((await ada.gitcollab("wait")).code).toBe(3);
  expect(bob.calls()[1].prompt).toContain("## The whole change");
});

test("an amend that moves an edit to a place that looks alike is reviewed again", async () => {
  const block = (value) => `1\n2\n3\n${value}\n4\n5\n6\n`;
  const { ada, bob } = await createTeam({ files: { rules: block(0) + block(0) } });
  await ada.handoff({ rules: block(9) + block(0) });
  await ada.commitHandoff({ rules: block(0) + block(9) }, "Elsewhere", "--amend");
  await ada.ok("wait");
  expect(bob.calls()).toHaveLength(2);
});

test("an approval carries over a pull that rebases, and `wait` tells of a merge that no hook saw", async () => {
  const { ada, bob, person, open } = await createTeam();
  await ada.handoff(edit(1));
  await person.commit("Other work", { "other.js": "other\n" });
  await ada.git("pull", "-q", "--rebase", `file://${person.path}`, "main");
  expect(await ada.json("wait")).toMatchObject({ state: "approved", commit: await ada.git("rev-parse", "HEAD") });

  await person.commit("More work", { "more.js": "more\n" });
  bob.script("review", approves({ gate: "go" }));
  const waiting = ada.handoff(edit(2));
  await bob.called(2);
  await eventually(() => expect(waiting.output.stderr).toContain("bob reviews"));
  await ada.with({ GITCOLLAB_HOOK: "off" }).git("merge", "-q", "--no-edit", "main");
  open("go");
  expect((await waiting).stdout).toMatch(/does not cover|superseded/);
});

test("a rebase that stops at a conflict starts nothing until it ends", async () => {
  const { ada, bob, person, changes } = await createTeam();
  await ada.handoff(edit(1));
  await person.commit("Other work", edit(5));
  await ada.run("git", ["rebase", "main"]);
  await person.ok("review");
  expect(await changes()).toMatchObject([{ round: 1 }]);
  ada.write(edit(6));
  await ada.git("add", "-A");
  await ada.with({ GIT_EDITOR: "true" }).git("rebase", "--continue");
  expect((await bob.called(2)).prompt).toContain("+export const value = 6;");
  expect(await ada.json("wait")).toMatchObject({ state: "approved", round: 2 });
});

test("of thirty rebased handoffs, only the tip is reviewed", async () => {
  const { ada, bob, person, quiet, events } = await createTeam();
  const many = `for n in $(awk 'BEGIN { while (n++ < 30) print n }'); do
    echo $n > $n.js; git add -A; git commit -qm "Step $n" -m "${TRAILER}"; done`;
  await ada.with({ GITCOLLAB_HOOK: "off" }).run("sh", ["-c", many]);
  await person.commit("Other work", { "other.js": "other\n" });
  await ada.git("rebase", "-q", "main");
  expect((await bob.called()).prompt.match(/^diff --git/gm)).toHaveLength(30);
  await quiet();
  expect(await events("handoff")).toMatchObject([{ commit: await ada.git("rev-parse", "HEAD") }]);
});

test("a cherry-pick, a revert, a merge, squash text and a quoted trailer are no handoffs", async () => {
  const { ada, bob, person, quiet, events } = await createTeam();
  const commit = await ada.commitHandoff(edit(1));
  await ada.ok("wait");
  const main = await person.commit("Other work", { "other.js": "other\n" });
  for (const script of [
    `git cherry-pick ${commit}`,
    `git cherry-pick ${commit} && git rebase --force-rebase main`,
    `git cherry-pick ${commit} && git revert --no-edit HEAD`,
    `git merge --no-edit ${commit}`,
    `git merge --squash ${commit} && git commit --no-edit`,
    `echo > doc && git add doc && git commit -m Docs -m '\`\`\`\n${TRAILER}\n\`\`\`'`,
    `echo > doc && git add doc && git commit -m Docs -m '> ${TRAILER}'`,
  ]) {
    expect(await bob.run("sh", ["-c", `git reset -q --hard ${main} && ${script}`])).toMatchObject({ code: 0 });
    expect((await bob.gitcollab("wait")).stderr, script).toContain("nothing is handed off");
  }
  await quiet();
  expect([ada.calls(), (await events("handoff")).length]).toEqual([[], 1]);
});

test("a commit forced past the hook supersedes the review", async () => {
  const { ada, bob, quiet, events } = await createTeam();
  bob.script("review", approves({ gate: "never" }));
  await ada.commitHandoff(edit(1));
  await bob.called();
  await ada.commit("More", edit(2), "--no-verify");
  await quiet();
  expect(await ada.gitcollab("wait")).toMatchObject({ code: 1, stdout: expect.stringContaining("superseded") });
  expect(await events("verdict")).toEqual([]);
});

test("a forced handoff takes the place of the one in review, whose verdict no longer counts", async () => {
  const { ada, bob, open, quiet, events } = await createTeam();
  bob.script("review", approves({ gate: "late" }), objects([blocker("Odd")]));
  await ada.commitHandoff(edit(2));
  await bob.called();
  const commit = await ada.commitHandoff(edit(3), "Again", "--no-verify");
  await bob.called(2);
  open("late");
  expect((await ada.gitcollab("wait")).code).toBe(3);
  await quiet();
  expect(await events("verdict")).toMatchObject([{ commit }]);
});

test("an approval stays bound to its commit, and the next handoff is stacked on it", async () => {
  const { ada, bob, changes } = await createTeam();
  const approved = await ada.commitHandoff(edit(1));
  await ada.ok("wait");
  const later = await ada.commit("More", { "more.js": "more\n" });
  expect(await ada.json("wait")).toMatchObject({ commit: approved, uncovered: later });
  expect(await ada.ok("wait")).toContain("not handed off yet");
  await ada.handoff({});
  expect(await changes()).toMatchObject([{ commit: approved }, { rounds: [{ base: approved }] }]);
  expect(bob.calls()[1].prompt).not.toContain("app.js");
});

test("a change follows its branch through a rename and a merge of the base", async () => {
  const { ada, bob, person, changes } = await createTeam();
  bob.script("review", objects([blocker("Odd")]), approves({ earlier: undefined }));
  await ada.handoff(edit(1));
  await person.commit("Other work", { "other.js": "other\n" });
  await ada.git("branch", "-m", "renamed");
  await ada.git("merge", "-q", "--no-edit", "main");
  expect((await ada.handoff(edit(3))).code).toBe(3);
  expect(await changes()).toMatchObject([{ round: 2, branch: "renamed" }]);
  expect(bob.calls()[1].prompt).not.toContain("other.js");
});

test("a landed handoff at the tip of an agent's branch starts no review", async () => {
  const { ada, bob, person, quiet, events } = await createTeam();
  await ada.handoff(edit(1));
  await person.git("merge", "-q", "collab/ada");
  await bob.git("rebase", "-q", "main");
  await person.commit("Other work", { "other.js": "other\n" });
  expect(await person.ok("review")).toContain("No review is pending");
  expect(await ada.json("wait")).toMatchObject({ state: "landed" });
  await quiet();
  expect(await events("handoff")).toHaveLength(1);
});

test("a handed-off commit outlives an amend and gc, and a typed note approves nothing", async () => {
  const { ada, bob, person, quiet } = await createTeam();
  bob.script("review", objects([blocker("Odd")]));
  const commit = await ada.commitHandoff(edit(1));
  await ada.gitcollab("wait");
  await quiet();
  await ada.git("notes", "--ref=collab", "add", "-f", "-m", "APPROVED from bob, round 1");
  expect((await ada.gitcollab("wait")).code).toBe(3);
  await ada.commit("Other", edit(2), "--amend");
  await quiet();
  await person.git("reflog", "expire", "--expire=now", "--all");
  await person.git("gc", "-q", "--prune=now");
  expect(await person.git("show", "--notes=collab", commit)).toMatch(/CHANGES_REQUESTED from bob.*value = 1/s);
});
