import { expect, test } from "vitest";
import { approves, blocker, createTeam, edit, objects } from "../support/team.js";

const three = { ada: {}, bob: {}, cy: {} };

test("a blocking finding overrules APPROVED, and a blocker that is not marked stays open", async () => {
  const { ada, bob, events } = await createTeam();
  const minor = blocker("A better name", { severity: "minor" });
  bob.script(
    "review",
    approves({ findings: [blocker("Odd"), blocker("Unused")] }),
    approves({ earlier: ["fixed"] }),
    approves({ earlier: "withdrawn", findings: [minor] }),
  );
  const codes = [];
  for (const value of [1, 2, 3]) codes.push((await ada.handoff(edit(value))).code);
  expect(codes).toEqual([3, 3, 0]);
  expect(bob.calls().map(({ open }) => open.length)).toEqual([0, 2, 1]);
  expect(await events("verdict")).toMatchObject([
    { status: "CHANGES_REQUESTED", stated: "APPROVED", usage: { durationMs: expect.any(Number) } },
    { status: "CHANGES_REQUESTED", earlier: [{ state: "fixed" }, { state: "open" }] },
    { status: "MINOR_ISSUES" },
  ]);
});

test("cited files and lines that the commit lacks are marked, and still block", async () => {
  const { ada, bob } = await createTeam();
  const cited = [{ file: "./app.js" }, { line: 2 }, { file: "gone.js" }, { file: "../app.js" }];
  bob.script("review", objects(cited.map((where, at) => blocker(`Fault ${at}`, where))));
  const { code, stdout } = await ada.handoff(edit(1));
  expect([code, ...stdout.match(/(?<=high {2}).*(?= {2}Fault)/g)]).toEqual([
    3,
    "app.js:1",
    "app.js:2 (no such line)",
    "gone.js:1 (no such file)",
    "../app.js:1 (no such file)",
  ]);
});

test("an unreadable answer is asked for once more", async () => {
  const { ada, bob, events } = await createTeam();
  bob.script("review", { say: "**Looks good!**" }, approves());
  expect((await ada.handoff(edit(1))).code).toBe(0);
  expect(bob.calls()[1].prompt).toContain("Your last answer could not be read");
  expect([(await events("attempt")).length, await events("failure")]).toEqual([1, []]);
});

test.each([
  ["an empty answer", { say: "" }, "the answer is empty", 4, 1],
  ["a refusal", { status: "UNABLE_TO_REVIEW", summary: "No diff." }, "could not review: No diff.", 2, 1],
  ["a crash after an approval", approves({ exit: 9 }), "exited with code 9", 2, 1],
  ["a quota error", { say: "Usage limit reached, resets at 5pm", exit: 1 }, "resets at 5pm", 1, 4],
])("%s is a failed attempt that uses no round, until `review`", async (_, step, error, calls, code) => {
  const { ada, bob, person, events, quiet } = await createTeam();
  bob.script("review", step);
  expect(await ada.handoff(edit(1))).toMatchObject({ code, stdout: expect.stringContaining(error) });
  expect((await ada.gitcollab("wait")).code).toBe(code);
  await quiet();
  expect([bob.calls().length, await events("verdict")]).toEqual([calls, []]);
  expect(await person.git("for-each-ref", "refs/notes")).toBe("");
  bob.script("review", approves());
  expect(await person.json("review")).toMatchObject([{ state: "approved", round: 1 }]);
});

test("reviewers work side by side, and all must approve the same tree", async () => {
  const { ada, bob, cy, open } = await createTeam({ agents: three });
  bob.script("review", approves({ gate: "go" }));
  cy.script("review", objects([blocker("Odd")], { gate: "go" }), approves());
  const result = ada.handoff(edit(1), "Work", "--to", "bob,cy");
  const [one, other] = await Promise.all([bob.called(), cy.called()]);
  expect(one.cwd).not.toBe(other.cwd);
  open("go");
  expect((await result).code).toBe(3);
  const { code, stdout } = await ada.handoff(edit(2), "Fix", "--to", "bob");
  expect([code, stdout.match(/APPROVED from \w+, round 2/g).length]).toEqual([0, 2]);
});

test("the same files get another review only with an answer to a finding", async () => {
  const { ada, bob } = await createTeam();
  bob.script("review", objects([blocker("Odd")]), objects([], { earlier: "open" }));
  const [finding] = /f-\w+/.exec((await ada.handoff(edit(1))).stdout);
  expect((await bob.gitcollab("reply", finding, "-m", "Mine")).code).toBe(1);
  await ada.ok("reply", finding, "-m", "It must be odd");
  expect((await ada.handoff({})).code).toBe(3);
  expect(bob.calls()[1].prompt).toContain("The author's answer (declined): It must be odd");
  expect((await ada.handoff({})).code).toBe(4);
  expect(bob.calls()).toHaveLength(2);
});

test("a check that the change broke asks no model, and the first model sees the whole change", async () => {
  const checks = { test: "echo the value is wrong; ! grep -q 1 app.js" };
  const { ada, bob, events } = await createTeam({ config: { checks } });
  const broken = await ada.handoff({ ...edit(1), "first.js": "first\n", ".gitcollabrc.json": '{"checks":{}}' });
  expect(broken).toMatchObject({ code: 3, stdout: expect.stringMatching(/exited with 1:\s+the value is wrong/) });
  expect(bob.calls()).toEqual([]);
  expect((await ada.handoff(edit(2))).code).toBe(0);
  expect(bob.calls()[0].prompt).toMatch(/## Look closely.*\.gitcollabrc\.json.*## The whole change.*first\.js/s);
  expect((await events("verdict")).map(({ by, checks }) => [by, checks[0].exitCode])).toEqual([
    ["gitcollab", 1],
    ["bob", 0],
  ]);
});

test("a pass is cached for its tree", async () => {
  const { ada, bob, events } = await createTeam({ config: { checks: { test: "true" } } });
  await ada.handoff(edit(1));
  await bob.handoff(edit(1), "The same");
  expect((await events("checks")).map(({ results }) => Boolean(results[0].cached))).toEqual([false, true]);
});

test("a check that fails on the base too is not blamed on the author, and the person is asked", async () => {
  const { ada, bob } = await createTeam({ config: { checks: { test: "false" } } });
  bob.script("review", objects([blocker("Odd")]), approves());
  expect((await ada.handoff(edit(1))).code).toBe(3);
  expect(bob.calls()[0].prompt).toContain("fails on the base too");
  expect(await ada.handoff(edit(2))).toMatchObject({ code: 4, stdout: expect.stringContaining("on the base too") });
});

test.each([{}, { test: "true" }])("a failed set-up needs the person, and uses no round (%j)", async (checks) => {
  const config = { setup: "test ! -e broken.js || { echo no registry; false; }", checks };
  const { ada, bob, person } = await createTeam({ config });
  const failed = await ada.handoff({ "broken.js": "", "package.json": "{}" });
  expect(failed).toMatchObject({ code: 4, stdout: expect.stringContaining("no registry") });
  expect(bob.calls()).toEqual([]);
  await person.gitcollab("config", "set", "setup", "test -e app.js");
  expect(await person.json("review")).toMatchObject([{ state: "approved", round: 1 }]);
});

test("`review` reviews a branch or a range once, and refuses an empty one", async () => {
  const { ada, person } = await createTeam();
  await person.git("switch", "-qc", "feature");
  await person.commit("Raise it", edit(1));
  expect((await person.gitcollab("review", "main")).stderr).toContain("nothing to review");
  expect((await person.gitcollab("review", "nowhere")).code).toBe(2);
  for (const _ of ["first", "again"]) expect(await person.ok("review", "feature")).toContain("APPROVED from ada");
  expect(ada.calls()).toHaveLength(1);
  await person.commit("Add more", { "more.js": "more\n" });
  ada.script("review", objects([blocker("Needless")]));
  expect((await person.gitcollab("review", "HEAD~1..HEAD")).code).toBe(3);
  expect(ada.calls()[1].prompt.match(/^diff --git.*/gm)).toEqual(["diff --git a/more.js b/more.js"]);
});

test("an agent cannot have a range reviewed twice, and `--to` gets a second opinion", async () => {
  const { ada, bob, cy } = await createTeam({ agents: three });
  bob.script("review", objects([blocker("Odd")]), approves());
  await ada.commit("Work", edit(1));
  for (const _ of ["first", "again"]) expect((await ada.gitcollab("review", "HEAD")).code).toBe(3);
  await ada.handoff(edit(2));
  expect(await ada.ok("review", "HEAD", "--to", "cy")).toContain("APPROVED from cy");
  expect([bob.calls().length, cy.calls().length]).toEqual([2, 1]);
});

test("a range is never reviewed by the agent that wrote it, nor to get round open findings", async () => {
  const { ada, bob, person } = await createTeam();
  const early = await ada.commit("WIP", edit(1));
  await ada.commit("More", edit(2));
  expect(await person.ok("review", early)).toContain("APPROVED from bob");
  await ada.handoff({});
  await person.git("merge", "-q", "collab/ada");
  expect(await person.ok("review", "HEAD~3..HEAD")).toContain("APPROVED from bob");

  bob.script("review", objects([blocker("Odd")]), approves());
  await ada.handoff(edit(3));
  await ada.commit("Nothing");
  expect(await ada.gitcollab("review", "HEAD")).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/open findings/),
  });
  expect(ada.calls()).toEqual([]);
});
