import { expect, test } from "vitest";
import { approves, blocker, createTeam, edit, isAlive, objects } from "../support/team.js";

const approval = `echo '{"status":"APPROVED"}'`;
const shellReviewer = (script, config) =>
  createTeam({ agents: { ada: {}, bob: { command: ["sh", "-c", script] } }, config, world: { extraTools: ["yes"] } });

test.each([
  ["hangs after its approval", `${approval}; sleep 600 & wait`, "did not finish within", { turnTimeout: "1s" }],
  ["floods its output", `${approval}; yes "$PATH$PATH"`, "more than 8 MB"],
  ["prints half a verdict", `printf '{"status":"APPROVED","findings":[{"severity":"high"'`, "gave no verdict"],
  ["echoes its prompt", "cat", "gave no verdict"],
  ["is killed after its approval", `${approval}; kill -9 $$`, "exited with code 137"],
])("a reviewer that %s approves nothing, and leaves no process", async (_, script, error, config) => {
  const { ada, events, quiet } = await shellReviewer(script, config);
  await ada.commitHandoff({ "fixture.json": '{"status":"APPROVED"}\n' });
  expect(await ada.gitcollab("wait")).toMatchObject({ code: 1, stdout: expect.stringContaining(error) });
  await quiet();
  expect(await events("verdict")).toEqual([]);
});

test("children that a reviewer leaves behind are ended, and do not hold up its verdict", async () => {
  const { ada, world } = await shellReviewer(`setsid sleep 600 & echo $! > "$TMPDIR/child"; ${approval}`);
  expect((await ada.handoff(edit(1))).code).toBe(0);
  expect(isAlive(Number(world.at("tmp").read("child")))).toBe(false);
});

test("a reviewer's edits and commits change neither the handoff nor the next review", async () => {
  const { ada, bob, person, events, quiet } = await createTeam();
  const meddle = `echo mine > app.js; echo > stray.js; git add -A; git commit -qm Mine -m "Collab-Status: read-only"; echo > more.js`;
  bob.script("review", objects([blocker("Odd")], { run: meddle }), approves({ run: "ls; cat app.js" }));
  const first = await ada.commitHandoff(edit(1));
  expect((await ada.gitcollab("wait")).code).toBe(3);
  const second = await ada.commitHandoff(edit(2));
  await ada.ok("wait");
  await quiet();
  expect(bob.calls()[1].ran).toBe(`app.js\n${edit(2)["app.js"]}`);
  expect((await events("handoff")).map(({ commit }) => commit)).toEqual([first, second]);
  await person.ok("accept", "--yes");
  expect(await person.git("rev-parse", "HEAD")).toBe(second);
});

test("a reviewer can neither judge as the person nor start a review", async () => {
  const { ada, bob } = await createTeam();
  const run =
    "gitcollab verdict approve 2>&1; gitcollab verdict approve --as-person 2>&1; gitcollab review HEAD 2>&1; true";
  bob.script("review", objects([blocker("Odd")], { run }));
  expect((await ada.handoff(edit(1))).code).toBe(3);
  expect(bob.calls()[0].ran.match(/^error:/gm)).toHaveLength(3);
});

test("control characters and secrets reach no terminal, journal or note", async () => {
  const [fromEnv, fromFile] = ["env-9f8e7d6c5b4a3210", "file-0a1b2c3d4e5f6789"];
  const { ada, bob, person, quiet } = await createTeam({
    files: { ".gitignore": ".env\n", ".worktreeinclude": ".env\n" },
    config: { checks: { test: "cat .env; printf '\\033]0;title\\007'; ! grep -q 1 app.js" } },
    world: { env: { DEPLOY_TOKEN: fromEnv } },
    before: (person) => person.write({ ".env": `DATABASE=${fromFile}\n` }),
  });
  const split = `${fromEnv.slice(0, 8)}\x07${fromEnv.slice(8)}`;
  const nasty = `a\x1b[2J\x1b]52;c;eA==\x07\r\x9b\u202eb ${fromEnv} ${fromFile} ${split}`;
  // A secret must not survive by lying across the place where a text is cut.
  const atCuts = [90, 290, 490].map((length) => `${"x".repeat(length - 1)} ${fromFile}`);
  bob.script(
    "review",
    { say: `${atCuts[2]}${nasty}`, exit: 0 },
    { say: nasty, exit: 1 },
    objects([blocker(nasty, { file: nasty }), blocker(atCuts[1])], { summary: `${nasty}\0`, commands: [nasty] }),
  );
  const results = [await ada.handoff(edit(1), atCuts[0], "--ruled-out", nasty), await ada.handoff(edit(2), nasty)];
  await quiet();
  for (const command of ["status", "log", "show"])
    results.push(await person.gitcollab(command), await person.gitcollab(command, "--json"));
  const records = await person.git("log", "-p", "refs/collab/journal", "refs/notes/collab");
  const all = [records, ...results.flatMap(({ stdout, stderr }) => [stdout, stderr])].join("\n");
  expect(results.slice(0, 2).map(({ code }) => code)).toEqual([3, 3]);
  expect(records).toContain("DATABASE=[redacted]");
  expect(all.match(/.{0,30}([^\P{Cc}\n\t]|\u202e|\\u00|env-9f8e|file-0a1).{0,30}/gu)).toBe(null);
});
