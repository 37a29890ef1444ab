import { cpSync, existsSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { blocker, eventually, objects, TRAILER } from "../support/team.js";
import { appendEntry, createSharedTeam, decision, eventFrom, hasObject, idsIn, JOURNAL } from "./support.js";

const refsOf = async (shell) => (await shell.git("for-each-ref", "--format=%(refname)")).split("\n");
const branchesOf = async (shell) => (await refsOf(shell)).filter((ref) => ref.startsWith("refs/heads/collab/k-"));
const pushedBy = async (team) => {
  // The bare clone began with the agents' branches, which sync has nothing to do with.
  const refs = await refsOf(team.origin);
  return refs.filter((ref) => !/^refs\/heads\/(main|collab\/\w+)$/.test(ref));
};

test("the first sync is the person's, says what leaves, and a fresh clone reads it all", async () => {
  const team = await createSharedTeam();
  const { person, ada, origin } = team;
  await ada.handoff({ "app.js": "export const value = 1;\n" });
  expect((await ada.gitcollab("sync", "--yes")).stderr).toContain("the first sync with origin is for the person");
  const unasked = await person.gitcollab("sync");
  expect(unasked.code).toBe(2);
  expect(unasked.stderr).toMatch(/publishes to .*origin\.git[\s\S]*Transcripts.* stay here/);
  expect(await pushedBy(team)).toEqual([]);

  await person.ok("sync", "--yes");
  expect(await pushedBy(team)).toEqual([
    JOURNAL,
    expect.stringMatching(/^refs\/heads\/collab\/k-\w+\/c-\w+$/),
    "refs/notes/collab",
  ]);
  expect(await ada.ok("sync")).toContain("No news");
  const fresh = await team.clone("fresh");
  await fresh.ok("sync");
  expect(await fresh.ok("log")).toBe(await person.ok("log"));
  expect(await fresh.git("notes", "--ref=collab", "show", await ada.git("rev-parse", "HEAD"))).toContain(
    "APPROVED from bob",
  );

  await person.ok("accept", "--yes");
  await person.ok("sync");
  expect(await branchesOf(origin)).toEqual([]);
  await person.git("remote", "set-url", "origin", fresh.path);
  expect((await ada.gitcollab("sync")).stderr).toContain("is for the person");
});

test("commits that were amended away, and an ignored file of the person's, never leave", async () => {
  const team = await createSharedTeam({ files: { ".gitignore": ".env\n" } });
  const { person, ada, bob, origin } = team;
  bob.script("review", objects([blocker("A key is committed")]));
  await ada.handoff({ "key.txt": "first\n" });
  const amended = await ada.git("rev-parse", "HEAD");
  const clean = await ada.commit("Without the key", { "key.txt": "second\n" }, "--amend");
  expect(await person.ok("sync", "--yes")).toContain("amended away");
  await ada.handoff({ "key.txt": "third\n" });
  await person.ok("sync");
  expect([await hasObject(origin, amended), await hasObject(origin, clean)]).toEqual([false, true]);

  person.write({ ".env": "TOKEN=1\n" });
  bob.write({ ".env": "TOKEN=1\n" });
  await bob.git("add", "-f", ".env");
  const leaking = await bob.commit(`Add settings\n\n${TRAILER}`);
  await bob.gitcollab("wait");
  await bob.git("rm", "-q", ".env");
  await bob.handoff({ "other.js": "1\n" });
  expect(await person.ok("sync")).toContain("its commits hold .env");
  expect(await hasObject(origin, leaking)).toBe(false);
});

test("a branch that someone else has moved is neither replaced nor deleted", async () => {
  const team = await createSharedTeam();
  const { person, ada, bob, origin } = team;
  bob.script("review", objects([blocker("Wrong")]));
  await ada.handoff({ "app.js": "1\n" });
  await person.ok("sync", "--yes");
  const [branch] = await branchesOf(origin);
  await ada.commit(`Again\n\n${TRAILER}`, { "app.js": "2\n" }, "--amend");
  await ada.gitcollab("wait");
  await person.ok("sync");
  expect(await origin.git("rev-parse", branch)).toBe(await ada.git("rev-parse", "HEAD"));

  const theirs = await origin.git("commit-tree", "-m", "Mine", "-p", branch, `${branch}^{tree}`);
  await origin.git("update-ref", branch, theirs);
  await ada.handoff({ "app.js": "3\n" });
  expect(await person.ok("sync")).toContain("someone else has moved it");
  await person.ok("reject");
  await person.ok("sync");
  expect(await origin.git("rev-parse", branch)).toBe(theirs);
});

test("two clones that began apart, with agents of one name, join and keep all notes", async () => {
  const team = await createSharedTeam();
  const { person, ada, origin, world } = team;
  const other = await team.clone("other");
  await other.ok("init", "--yes", "--local");
  const twin = world.at("other.collab/ada");
  twin.write({ "twin.js": "1\n" });
  await twin.ok("handoff", "-m", "Add a twin", "--wait");
  await ada.handoff({ "app.js": "1\n" });
  for (const shell of [person, other]) {
    await shell.git("config", "--add", "remote.origin.fetch", "+refs/notes/*:refs/notes/*");
    await shell.git("notes", "--ref=collab", "add", "-m", `Typed in ${shell.path}`, "main");
  }
  for (const shell of [person, other, person]) await shell.ok("sync", "--yes");
  expect(await branchesOf(origin)).toHaveLength(2);
  expect(await other.json("log")).toEqual(await person.json("log"));
  expect((await person.json("status")).changes.map(({ state }) => state)).toEqual(["approved", "approved"]);
  expect((await person.git("notes", "--ref=collab", "show", "main")).match(/Typed in/g)).toHaveLength(2);

  await ada.handoff({ "more.js": "1\n" });
  const commit = await ada.git("rev-parse", "HEAD");
  await person.git("fetch", "-q");
  expect((await person.run("git", ["notes", "--ref=collab", "show", commit])).code).toBe(1);
  await person.ok("sync");
  expect(await origin.git("notes", "--ref=collab", "show", commit)).toContain("APPROVED");
});

test("a repository of SHA-256 syncs, replays and verifies", async () => {
  const team = await createSharedTeam({ repository: { flags: ["--object-format=sha256"] } });
  const { person, ada, origin } = team;
  await ada.handoff({ "app.js": "1\n" });
  await appendEntry(origin, decision("d-1"));
  await person.ok("accept", "--squash", "--yes");
  await person.git("push", "-q", "origin", "main");
  await person.ok("sync", "--yes");
  const fresh = await team.clone("fresh");
  await fresh.ok("sync");
  await fresh.ok("verify", "HEAD~..HEAD");
});

test("it works offline, and refuses a rewritten journal until the person rejoins", async () => {
  const { person, ada, origin } = await createSharedTeam();
  await appendEntry(person, decision("d-1"));
  await person.ok("sync", "--yes");
  await appendEntry(person, decision("d-2"));
  renameSync(origin.path, `${origin.path}.away`);
  expect(await person.gitcollab("sync")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("a later sync catches up"),
  });
  renameSync(`${origin.path}.away`, origin.path);
  await person.ok("sync");

  await origin.git("update-ref", JOURNAL, `${JOURNAL}~`);
  await appendEntry(origin, decision("d-3"));
  expect(await person.gitcollab("sync")).toMatchObject({ code: 1, stderr: expect.stringContaining("was rewritten") });
  expect(await idsIn(person)).toEqual(["d-1", "d-2"]);
  expect((await ada.gitcollab("sync", "--rejoin")).code).toBe(1);
  await person.ok("sync", "--rejoin");
  expect(await idsIn(origin)).toEqual(["d-1", "d-3", "d-2"]);

  await origin.git("update-ref", "-d", JOURNAL);
  expect((await person.gitcollab("sync")).stderr).toContain("rewritten or deleted");
  await person.ok("sync", "--rejoin");
  expect(await idsIn(origin)).toEqual(["d-1", "d-3", "d-2"]);
});

test("an entry of a newer release is replayed byte for byte, with its files", async () => {
  const { person, origin } = await createSharedTeam();
  await appendEntry(origin, decision("d-1"));
  const tree = await person.git("rev-parse", "HEAD^{tree}");
  await appendEntry(person, Buffer.from('{ "v":2, "id":"e-new", "x":"\xff\xfe" }  \r', "latin1"), { tree });
  const bytes = async (shell) =>
    (
      await shell.run("sh", [
        "-c",
        `git cat-file commit ${JOURNAL} | sed '/^parent /d;/^committer /d' | git hash-object --stdin`,
      ])
    ).stdout;
  const before = await bytes(person);
  await person.ok("sync", "--yes");
  expect(await idsIn(origin)).toEqual(["d-1", "e-new"]);
  expect(await bytes(origin)).toBe(before);
});

test("a sync that is killed once its push is taken doubles nothing", async () => {
  const { person, origin } = await createSharedTeam();
  await person.ok("sync", "--yes");
  await appendEntry(person, decision("d-1"));
  origin.write({ "hooks/post-receive": "#!/bin/sh\ntouch taken\nwhile [ -e taken ]; do sleep 0.05; done\n" });
  const syncing = person.gitcollab("sync");
  await eventually(() => expect(existsSync(join(origin.path, "taken"))).toBe(true));
  syncing.child.kill("SIGKILL");
  await appendEntry(person, decision("d-2"));
  for (const file of ["hooks/post-receive", "taken"]) rmSync(join(origin.path, file));
  await syncing;
  await appendEntry(origin, decision("d-3"));
  await person.ok("sync");
  expect(await idsIn(origin)).toEqual(["d-1", "d-3", "d-2"]);
});

test("events that are written during a sync are all kept", async () => {
  const { person, origin } = await createSharedTeam();
  await person.ok("sync", "--yes");
  const syncing = async () => {
    for (let round = 0; round < 4; round++) {
      await appendEntry(origin, decision(`d-${round}`));
      await person.ok("sync");
    }
  };
  const writing = async () => {
    for (let round = 0; round < 4; round++)
      await Promise.all([1, 2, 3].map((n) => person.ok("decide", `Mine ${round}.${n}`)));
  };
  await Promise.all([syncing(), writing()]);
  await person.ok("sync");
  const texts = (await origin.json("log")).map(({ text }) => text);
  expect([texts.length, new Set(texts).size]).toEqual([16, 16]);
});

test("of two clones that claim one task, the later to sync is told, and cannot finish it", async () => {
  const team = await createSharedTeam();
  const { person, ada, world } = team;
  const { id } = await person.json("task", "add", "Mend the handlers");
  await person.ok("sync", "--yes");
  const other = await team.clone("other");
  await other.ok("init", "--yes", "--local");
  await other.ok("sync", "--yes");
  const twin = world.at("other.collab/ada");
  for (const shell of [ada, twin]) await shell.ok("task", "claim", id);
  await twin.ok("say", "@bob please look");
  await twin.ok("sync");
  expect(await ada.ok("sync")).toMatch(/came first[\s\S]*claimed by ada \(ada claimed it first\)/);
  expect((await ada.gitcollab("task", "done", id)).code).toBe(1);
  await person.ok("review");
  await team.idle();
  expect(team.bob.calls().filter(({ cwd }) => cwd.startsWith(person.path))).toEqual([]);
  await twin.ok("task", "done", id);
  await eventually(async () => expect(readdirSync(join(other.path, ".git/collab/live"))).toEqual([]));
});

test("the pre-push hook guards code, not the journal, and a refusal names its cause", async () => {
  const { person, ada, origin } = await createSharedTeam();
  await ada.handoff({ "app.js": "1\n" });
  person.write({ ".git/hooks/pre-push": "#!/bin/sh\necho the scanner objects >&2\nexit 1\n" });
  expect(await person.gitcollab("sync", "--yes")).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("the scanner objects"),
  });
  expect(await branchesOf(origin)).toEqual([]);
  expect(await idsIn(origin)).toEqual(await idsIn(person));

  rmSync(join(person.path, ".git/hooks/pre-push"));
  origin.write({ "hooks/pre-receive": "#!/bin/sh\necho read-only mirror\nexit 1\n" });
  await appendEntry(person, decision("d-1"));
  expect(await person.gitcollab("sync")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("read-only mirror"),
  });
  expect(await person.ok("sync", "--pull")).toContain("1 event");
});

test("a copied clone, a mirroring refspec and a remote that is not there are each named", async () => {
  const { person, world } = await createSharedTeam();
  await person.ok("sync", "--yes");
  cpSync(person.path, `${person.path}-copy`, { recursive: true });
  await appendEntry(person, decision("d-1", person.read(".git/collab-clone").trim()));
  await person.ok("sync");
  const copy = world.at(`${person.path}-copy`);
  expect((await copy.gitcollab("sync")).stderr).toContain("delete `collab-clone`");
  rmSync(join(copy.path, ".git/collab-clone"));
  await copy.ok("sync");
  expect(await idsIn(copy)).toEqual(["d-1"]);

  expect(await person.gitcollab("sync", "elsewhere")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("name one of them: origin"),
  });
  await person.git("config", "--add", "remote.origin.fetch", "+refs/collab/*:refs/collab/*");
  expect((await person.gitcollab("sync")).stderr).toContain("lets git overwrite the journal");
});

test("the user's way to log in reaches git, with no warning", async () => {
  const { person, origin, world } = await createSharedTeam();
  await person.git("remote", "set-url", "origin", "nickname:");
  const env = {
    GIT_CONFIG_COUNT: "1",
    GIT_CONFIG_KEY_0: `url.${origin.path}.insteadOf`,
    GIT_CONFIG_VALUE_0: "nickname:",
  };
  const shell = world.at(person.path, {
    ...env,
    GIT_SSH_COMMAND: "false",
    GIT_ASKPASS: "false",
    EDITOR: "true",
    PAGER: "cat",
  });
  await shell.ok("sync", "--yes");
  await appendEntry(person, decision("d-1"));
  expect(await shell.gitcollab("sync")).toMatchObject({ code: 0, stderr: "" });
  expect(await idsIn(origin)).toEqual(["d-1"]);
});

test("events from another clone start nothing here, and their names stay text", async () => {
  const team = await createSharedTeam({ agents: { ada: {}, bob: {}, fin: { role: "final-reviewer" } } });
  const { person, ada, bob, fin, origin } = team;
  bob.script("review", objects([blocker("Wrong")]));
  await ada.handoff({ "app.js": "1\n" });
  await person.ok("sync", "--yes");
  const [handoff] = await team.events("handoff");
  const [{ findings }] = await team.changes();
  const hostile = `--output=${person.path}/written`;
  const opens = { title: "Theirs", author: "ada", target: hostile };
  await appendEntry(origin, { ...handoff, id: "e-1", clone: "k-other", change: "c-theirs", opens, branch: hostile });
  await appendEntry(origin, { ...handoff, id: "e-2", clone: "k-other", round: 2, opens: undefined });
  const ruling = {
    type: "ruling",
    change: handoff.change,
    finding: findings[0].id,
    title: "Wrong",
    side: "driver",
    text: "Fine",
  };
  await appendEntry(origin, eventFrom("k-other", "e-3", ruling));
  await person.ok("sync");
  await person.ok("sync");
  await team.idle();
  for (const args of [
    ["show", "c-theirs"],
    ["log", "--path", "app.js"],
    ["accept", "c-theirs", "--yes", "--override", "x"],
  ])
    await person.gitcollab(...args);
  expect(existsSync(join(person.path, "written"))).toBe(false);
  expect((await team.changes())[0]).toMatchObject({
    round: 1,
    headline: expect.stringContaining("another clone moved it on"),
  });
  expect([bob.calls().length, fin.calls().length]).toEqual([1, 0]);
  await person.ok("review");
  expect([bob.calls().length, fin.calls().length]).toEqual([1, 1]);
});
