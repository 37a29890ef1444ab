import { expect, test } from "vitest";
import { isTestPath } from "../../src/model/change/proof.ts";
import { createTeam } from "../support/team.js";

const config = { sandbox: false, checks: { test: "for t in test/*.sh; do sh $t || exit 1; done" } };
const files = { "test/old.sh": "true\n" };
const proofOf = async (team) => (await team.events("checks")).at(-1).proof;

test("a test that fails without the change is proof, for the reviewer and the person", async () => {
  const team = await createTeam({ config, files });
  const { person, ada, bob } = team;
  await ada.handoff({ "app.js": "fixed\n", "test/new.sh": "grep fixed app.js\n" }, "Fix it", "--prove");
  expect(await proofOf(team)).toMatchObject({ result: "proved", tests: ["test/new.sh"], failed: ["test"] });
  const note = await ada.git("notes", "--ref=collab", "show");
  for (const text of [bob.calls()[0].prompt, note, await person.ok("show"), await person.ok("accept", "--yes")])
    expect(text).toContain("proved: with only test/new.sh");
});

test("it runs after reopen and on cached passes, and tells a test that proves nothing", async () => {
  const team = await createTeam({ config, files });
  const { person, ada, bob } = team;
  await ada.handoff({ "app.js": "fixed\n", "test/new.sh": "true\n" });
  expect(await proofOf(team)).toBeUndefined();
  await person.ok("reopen", "It still crashes");
  const [{ findings }] = await team.changes();
  await ada.ok("reply", findings[0].id, "--decline", "-m", "test/new.sh:1 covers it");
  await ada.handoff({});
  expect((await team.events("checks")).at(-1)).toMatchObject({
    results: [{ cached: true }],
    proof: { result: "passes-without" },
  });
  expect(bob.calls()[1].prompt).toContain("these tests also pass without the change");
});

test.each([
  ["the change adds or edits no test file", { config, files }, { "app.js": "1\n" }],
  ["the change has nothing but test files", { config, files }, { "test/new.sh": "true\n" }],
  ["no checks are configured", {}, { "app.js": "1\n", "test/new.sh": "true\n" }],
  [
    "the check test fails on the base without these tests too",
    { config, files: { "test/old.sh": "grep fixed app.js\n" } },
    { "app.js": "fixed\n", "test/new.sh": "true\n" },
  ],
])("it says that %s", async (said, options, edits) => {
  const { person, ada, bob } = await createTeam(options);
  await ada.handoff(edits, "Fix it", "--prove");
  for (const text of [bob.calls()[0].prompt, await person.ok("show"), await ada.git("notes", "--ref=collab", "show")])
    expect(text).toContain(`not proved: ${said}`);
});

test("test files are known by the names that runners look for", () => {
  const tests =
    "a.test.ts src/a.spec.jsx a_test.go test_a.py Tests/a.cs App.Tests/A.cs src/test/java/A.java ATest.java a_spec.rb";
  expect(tests.split(" ").filter((path) => !isTestPath(path))).toEqual([]);
  expect("latest.js src/contest.py attestation/a.js testing.md Latest.java".split(" ").filter(isTestPath)).toEqual([]);
});
