import { expect, test } from "vitest";
import { approves, blocker, createTeam, edit, objects, TRAILER } from "../support/team.js";

const three = { ada: {}, bob: {}, cy: {} };

test("a handoff is reviewed, fixed and approved, and both verdicts are git notes", async () => {
  const { ada, bob, person, quiet } = await createTeam();
  bob.script("review", objects([blocker("The value is odd")]), approves());
  const first = await ada.handoff(edit(1), "Raise the value", "--ruled-out", "A flag: nobody would set it");
  expect(first).toMatchObject({
    code: 3,
    stdout: expect.stringMatching(/f-\w+ {2}high {2}app.js:1 {2}The value is odd/),
  });
  expect(await ada.git("log", "-1", "--format=%(trailers)")).toBe(
    `${TRAILER}\nCollab-Ruled-Out: A flag: nobody would set it`,
  );
  expect((await ada.handoff(edit(2), "Make it even")).code).toBe(0);

  const [base, head] = [await person.git("rev-parse", "main"), await ada.git("rev-parse", "HEAD")];
  const log = await person.git("log", "--notes=collab", "collab/ada");
  expect(log).toMatch(
    /Make it even.*APPROVED from bob, round 2.*Raise the value.*CHANGES_REQUESTED from bob, round 1/s,
  );
  expect(await person.git("notes", "--ref=collab", "show", head)).toMatch(`Base: ${base}\nCommit: ${head}`);
  expect(log).toContain("Files: 1 (+1 -1)");
  expect(bob.calls()[1].env).toMatchObject({
    GITCOLLAB_AGENT: "bob",
    GITCOLLAB_TURN: "review",
    GITCOLLAB_ROUND: "2",
    GITCOLLAB_BASE: base,
    GITCOLLAB_COMMIT: head,
    GITCOLLAB_OPEN_FINDINGS: /f-\w+/.exec(first.stdout)[0],
  });
  await quiet();
  expect([ada.calls().length, bob.calls().length]).toEqual([0, 2]);
});

test("a plain commit wakes the reviewer by the hook alone, and the commits before it are in scope", async () => {
  const { ada, bob } = await createTeam();
  for (const name of ["one", "two", "three"]) await ada.commit("WIP", { [`${name}.js`]: `${name}\n` });
  const claude = ada.with({ CLAUDECODE: "1" });
  const head = await claude.commit(
    "Count",
    edit(1),
    "-m",
    "collab-status: READ-ONLY",
    "-m",
    "Co-Authored-By: A <a@b.c>",
  );
  const { prompt, env } = await bob.called();
  expect(prompt.match(/^diff --git/gm)).toHaveLength(4);
  expect([env.CLAUDECODE, env.GIT_DIR, env.GIT_INDEX_FILE]).toEqual([undefined, undefined, undefined]);
  expect((await ada.gitcollab("wait")).code).toBe(0);
  expect(await ada.git("rev-parse", "HEAD", "--symbolic-full-name", "HEAD")).toBe(`${head}\nrefs/heads/collab/ada`);
});

test("the author is read-only until it withdraws, which cancels the review and keeps the reviewers", async () => {
  const { ada, bob, cy, quiet, events } = await createTeam({ agents: three });
  cy.script("review", approves({ gate: "never" }), approves());
  ada.write(edit(1));
  await ada.ok("handoff", "-m", "Raise it", "--to", "cy");
  await cy.called();
  ada.write(edit(2));
  for (const refused of [await ada.run("git", ["commit", "-am", "More"]), await ada.gitcollab("handoff", "-m", "More")])
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringMatching(/ada is read-only while cy.*withdraw/s) });
  expect((await bob.gitcollab("withdraw", (await events("handoff"))[0].change)).stderr).toContain("ada's change");
  await ada.ok("withdraw");
  await quiet();
  expect((await ada.gitcollab("wait")).code).toBe(1);
  expect(await events("verdict")).toEqual([]);
  await ada.git("commit", "-am", "More");
  expect((await ada.handoff({})).stdout).toContain("APPROVED from cy, round 2");
  expect(bob.calls()).toEqual([]);
});

test("each round sees exactly its own commit while the author goes on editing", async () => {
  const { ada, bob } = await createTeam();
  bob.script("review", objects([blocker("Odd")], { run: "cat app.js" }), approves({ run: "cat app.js" }));
  for (const value of [1, 2]) {
    await ada.commitHandoff(edit(value));
    ada.write(edit(99));
    await ada.gitcollab("wait");
  }
  expect(bob.calls().map(({ ran }) => ran)).toEqual([edit(1)["app.js"], edit(2)["app.js"]]);
  expect(ada.read("app.js")).toContain("99");
});

test("what cannot be reviewed is refused, and nothing is committed", async () => {
  const { ada, bob, cy, person, events } = await createTeam({
    agents: { ...three, cy: { role: "reviewer" } },
    files: { ".gitignore": ".env\n" },
  });
  const refusal = async (shell, ...flags) => {
    const { code, stderr } = await shell.gitcollab("handoff", "-m", "Work", ...flags);
    return `${code} ${stderr}`;
  };
  expect(await refusal(ada)).toMatch(/^1 .*nothing to hand off/);
  for (const shell of [ada, person]) shell.write(edit(1));
  expect(await refusal(person)).toMatch(/^1 .*you are on main itself/);
  expect(await refusal(ada, "--to", "ada")).toMatch(/^2 .*cannot review its own work/);
  expect(await refusal(ada, "--to", "bob,nobody")).toMatch(/^2 .*no agent named nobody/);
  expect(await refusal(ada.with({ GITCOLLAB_AGENT: "bob" }))).toMatch(/^1 .*this worktree is ada's/);
  expect(await refusal(person.with({ GITCOLLAB_AGENT: "cy" }))).toMatch(/^1 .*cy is a reviewer/);
  for (const shell of [ada, person]) shell.write({ ".env": "A=1\n" });
  await ada.git("add", "-f", ".env");
  expect(await refusal(ada)).toMatch(/^1 .*commits .env/);
  expect([await ada.git("rev-list", "main..HEAD"), await events()]).toEqual(["", []]);

  await ada.commitHandoff({});
  expect(await ada.gitcollab("wait")).toMatchObject({ code: 3, stdout: expect.stringContaining("commits .env") });
  expect([bob.calls(), cy.calls()]).toEqual([[], []]);
});

test.each([
  ["changes nothing", {}, `Work\n\n${TRAILER}`],
  ["is no handoff", edit(1), `Work\n${TRAILER}`],
  ["is no handoff", edit(1), `Work\n\n${TRAILER}\n\nFixes the upload.`],
  ["no agent named bobby", edit(1), `Work\n\n${TRAILER}\nCollab-To: bob, bobby`],
])("a commit that was meant as a handoff says why it is none: %s (%#)", async (reason, files, message) => {
  const { ada, bob, person, quiet } = await createTeam();
  await ada.commit(message, files);
  const { code, stderr } = await ada.gitcollab("wait");
  expect([code > 0, stderr]).toEqual([true, expect.stringContaining(reason)]);
  expect(await person.ok("status")).toContain(reason);
  await quiet();
  expect(bob.calls()).toEqual([]);
});

test("the caller is the named agent, the worktree's owner, the vendor's agent, or else the person", async () => {
  const { ada, person } = await createTeam({ agents: { ada: {}, bob: {}, cc: { command: undefined, cli: "claude" } } });
  const callers = [
    ada.with({ GITCOLLAB_AGENT: "Bob", CLAUDECODE: "1" }),
    ada.with({ CLAUDECODE: "1" }),
    person.with({ CLAUDECODE: "1" }),
    person.with({ CODEX_THREAD_ID: "1" }),
  ].map(async (shell) => (await shell.json("status")).caller);
  expect(await Promise.all(callers)).toEqual(["bob", "ada", "cc", "person"]);

  await person.git("switch", "-qc", "feature");
  await person.with({ CLAUDECODE: "1" }).commit(`Work\n\n${TRAILER}`, edit(1));
  expect(await person.json("wait")).toMatchObject({ author: "cc", reviewers: ["ada"], state: "approved" });
});

test("with no second agent the checks run, and the person gives the verdict", async () => {
  const { ada, person, events } = await createTeam({ agents: { ada: {} }, config: { checks: { test: "true" } } });
  await ada.commitHandoff(edit(1));
  const refused = await ada.gitcollab("verdict", "approve");
  expect([refused.code, refused.stderr.includes("as-person")]).toEqual([1, false]);
  const headless = await ada.with({ GITCOLLAB_TURN: "build" }).gitcollab("verdict", "approve", "--as-person");
  expect(headless.stderr).toContain("headless");
  expect((await person.gitcollab("verdict", "request-changes")).code).toBe(2);
  await person.gitcollab("verdict", "request-changes", "-m", "Too odd", "--at", "app.js:1");
  expect(await ada.gitcollab("wait")).toMatchObject({ code: 3, stdout: expect.stringContaining("app.js:1  Too odd") });

  expect((await ada.handoff(edit(2), "Even", "--timeout", "0")).code).toBe(5);
  const seen = await ada.git("rev-parse", "HEAD~");
  expect((await person.gitcollab("verdict", "approve", "--commit", seen)).stderr).toContain("newer handoff");
  await ada.ok("verdict", "approve", "--as-person");
  expect((await ada.gitcollab("wait")).code).toBe(0);
  const last = (await events("verdict")).at(-1);
  expect(last).toMatchObject({ by: "person", via: "ada", checks: [{ command: "true", exitCode: 0 }] });
  expect(ada.calls()).toEqual([]);
});

test("work that the person hands off from an agent's worktree is not reviewed by that agent", async () => {
  const { ada } = await createTeam();
  expect((await ada.handoff(edit(1), "Work", "--as-person")).stdout).toContain("APPROVED from bob");
});

test("an agent does not approve its own unapproved work inside another's handoff", async () => {
  const { ada, bob, cy } = await createTeam({ agents: three });
  bob.script("review", objects([blocker("The value is odd")]));
  cy.script("review", approves({ earlier: undefined }));
  await ada.handoff(edit(1));
  await bob.git("merge", "-q", "collab/ada");
  const { code, stdout } = await bob.handoff({ "more.js": "more\n" });
  expect([code, stdout]).toEqual([3, expect.stringMatching(/from cy.*The value is odd/s)]);
  expect(ada.calls()).toEqual([]);
});

test("a handoff that no hook saw is found on any branch, and only commands that write start its review", async () => {
  const { ada, bob, person, quiet, events } = await createTeam();
  await ada.git("switch", "-qc", "topic");
  await ada.with({ GITCOLLAB_HOOK: "off" }).commit(`Unseen\n\n${TRAILER}`, edit(1));
  expect(await person.ok("status")).toMatch(/Unseen.*queued for bob/s);
  await Promise.all([person.ok("log"), person.ok("show")]);
  await quiet();
  expect([bob.calls(), await events()]).toEqual([[], []]);
  const results = await Promise.all([1, 2, 3].flatMap(() => [ada.gitcollab("wait"), person.gitcollab("review")]));
  expect(results.map(({ code }) => code)).toEqual([0, 0, 0, 0, 0, 0]);
  await quiet();
  expect([bob.calls().length, (await events("handoff")).length]).toEqual([1, 1]);
});

test("a worker does not take an unseen commit in the person's checkout for that of whoever started it", async () => {
  const { ada, person, quiet, events } = await createTeam();
  await person.git("switch", "-qc", "feature");
  await person.with({ GITCOLLAB_HOOK: "off" }).commit(`Mine\n\n${TRAILER}`, { "mine.js": "mine\n" });
  ada.write(edit(1));
  await ada.with({ GITCOLLAB_AGENT: "ada" }).ok("handoff", "-m", "Work", "--wait");
  await quiet();
  await person.ok("wait");
  expect((await events("handoff")).map(({ by, intent }) => `${by}: ${intent}`)).toEqual(["ada: Work", "person: Mine"]);
});

test("inside an agent's sandbox nothing is claimed, and the review runs later, once", async () => {
  const { ada, bob, person, quiet, events } = await createTeam();
  const confined = ada.with({ SANDBOX_RUNTIME: "1" });
  await confined.commit(`Work\n\n${TRAILER}`, edit(1));
  const waited = await confined.gitcollab("wait", "--timeout", "0");
  expect(waited).toMatchObject({ code: 5, stderr: expect.stringContaining("cannot start inside this sandbox") });
  await quiet();
  expect(await events("attempt")).toEqual([]);
  await person.ok("review");
  expect(bob.calls()).toHaveLength(1);
});
