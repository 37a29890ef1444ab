import { expect, test } from "vitest";
import { approves, blocker, eventually, objects } from "../support/team.js";
import { serveGit } from "./http-server.js";
import { createSharedTeam, equip, hasObject, syncUntil, watchRemote } from "./support.js";

const hasState = (state) => (status) => expect(status.changes.map((change) => change.state)).toEqual([state].flat());

async function handOffAlone(team, edits) {
  team.ada.write(edits);
  await team.ada.ok("handoff", "-m", "Raise the value");
  await team.idle();
  await team.person.ok("sync", "--yes");
}

test("over HTTP: reviewed in a second clone, squashed in a third, explained and verified in a fourth", async () => {
  const team = await createSharedTeam({ agents: { ada: {} } });
  const { person, ada } = team;
  const url = await serveGit(team.origin);
  await person.git("remote", "set-url", "origin", url);
  const reviewer = await equip(await team.clone("second", url), { rex: [objects([blocker("One is too few")])] });
  await handOffAlone(team, { "app.js": "export const value = 1;\n" });
  const stop = watchRemote(reviewer);
  await syncUntil(person, hasState("changes-requested"));
  await stop();
  const [{ id, commit, findings }] = await team.changes();
  await ada.ok("reply", findings[0].id, "--decline", "-m", "One is enough, see app.js:1");
  await person.ok("rule", findings[0].id, "--for", "driver", "-m", "One it is");
  const name = await team.origin.git("for-each-ref", "--format=%(refname:short)", "refs/heads/collab/k-*/*");
  await person.ok("sync");

  const third = await team.clone("third", url);
  await third.commit("Move on", { "other.js": "1\n" });
  await third.git("merge", "--squash", `origin/${name}`);
  await third.commit("A title from the forge (#1)");
  await third.git("push", "-q", "origin", "main");
  await person.git("pull", "-q", "origin", "main");
  await person.ok("sync");
  expect(await person.json("show", id)).toMatchObject({ state: "landed", outcome: { squash: true, outside: true } });

  const fourth = await team.clone("fourth", url);
  await fourth.ok("sync");
  expect(await hasObject(fourth, commit)).toBe(false);
  expect(await fourth.ok("why", "app.js:1")).toMatch(/One is too few[\s\S]*One is enough[\s\S]*One it is/);
  expect(await fourth.ok("verify", "HEAD~..HEAD")).toContain("reviewed by rex, with 1 finding waived by the person");
  expect((await fourth.gitcollab("verify", "HEAD~2..HEAD")).code).toBe(3);
  expect(reviewer.calls("rex")).toBe(1);
});

test("machines share the queue, each with its own checks, and each handoff is reviewed once", async () => {
  const team = await createSharedTeam({ agents: { ada: {} } });
  const config = { sandbox: false, checks: { own: "test -e app.js" } };
  const machines = await Promise.all(
    ["one", "two"].map(async (name) => equip(await team.clone(name), { ada: [], rex: [] }, config)),
  );
  for (const name of ["a", "b", "c"]) {
    await team.ada.git("checkout", "-q", "-b", name, "main");
    await handOffAlone(team, { [`${name}.js`]: "1\n" });
  }
  await machines[0].ok("sync");
  await machines[0].ok("review");
  expect(machines[0].calls("rex")).toBe(0);

  const stops = machines.map(watchRemote);
  await syncUntil(team.person, hasState(["approved", "approved", "approved"]));
  await Promise.all(stops.map((stop) => stop()));
  expect(machines[0].calls("rex") + machines[1].calls("rex")).toBe(3);
  expect(machines[0].calls("ada") + machines[1].calls("ada")).toBe(0);
  for (const { checks } of await team.events("verdict"))
    expect(checks).toContainEqual({ name: "own", command: "test -e app.js", exitCode: 0 });
});

test("a reviewer that cannot start is stood in for, and a machine that stops hands its claim back", async () => {
  const team = await createSharedTeam({ agents: { ada: {}, bob: { command: ["no-such-program"] } } });
  const slow = await equip(await team.clone("slow"), { sam: [approves({ gate: "never" })] });
  const quick = await equip(await team.clone("quick"), { rex: [] });
  await team.ada.handoff({ "app.js": "1\n" });
  await team.person.ok("sync", "--yes");
  const stop = watchRemote(slow);
  await eventually(() => expect(slow.calls("sam")).toBe(1));
  expect((await stop()).code).toBe(0);
  await syncUntil(team.person, ({ changes }) => expect(changes).toMatchObject([{ reviewers: ["bob"], attempts: [] }]));
  watchRemote(quick);
  await syncUntil(team.person, hasState("approved"));
  expect((await team.events("verdict")).map(({ by }) => by)).toEqual(["rex"]);
});

test("a clone that watches goes on by itself after another's ruling, and tells its person", async () => {
  const agents = { ada: {}, bob: {}, fin: { role: "final-reviewer" } };
  const team = await createSharedTeam({ agents, config: { notify: "cat >> ../notices" } });
  team.bob.script("review", objects([blocker("Wrong")]));
  await team.ada.handoff({ "app.js": "1\n" });
  await team.person.ok("sync", "--yes");
  const other = await equip(await team.clone("other"), { rex: [] });
  watchRemote(team.person);
  await other.ok("rule", (await team.changes())[0].findings[0].id, "--for", "driver", "-m", "Fine");
  await syncUntil(other, hasState("approved"));
  expect([team.fin.calls().length, other.calls("rex")]).toEqual([1, 0]);
  await eventually(() => expect(team.person.read("../notices")).toContain("awaits acceptance"));
});

test("a claim that the remote does not take starts nothing, and no agent may opt in", async () => {
  const team = await createSharedTeam({ agents: { ada: {} } });
  const machine = await equip(await team.clone("machine"), { rex: [] });
  await handOffAlone(team, { "app.js": "1\n" });
  expect((await team.ada.gitcollab("watch", "--remote")).stderr).toContain("is for the person");
  team.origin.write({ "hooks/pre-receive": "#!/bin/sh\nexit 1\n" });
  const stop = watchRemote(machine);
  await eventually(() => expect(stop.output.stderr).toContain("did not take"));
  expect(machine.calls("rex")).toBe(0);
  team.origin.write({ "hooks/pre-receive": "#!/bin/sh\n" });
  await syncUntil(team.person, hasState("approved"));
});

test.each([
  ["closes it", "2\n", "landed"],
  ["leaves it open where a commit was edited", "3\n", "approved"],
])("a forge's rebase of a change's commits %s", async (_, content, state) => {
  const { person, ada } = await createSharedTeam();
  await ada.commit("Prepare", { "first.js": "1\n" });
  await ada.handoff({ "second.js": "2\n" });
  await person.commit("Move on", { "other.js": "1\n" });
  await person.git("cherry-pick", "main..collab/ada");
  person.write({ "second.js": content });
  await person.git("commit", "-qa", "--amend", "--no-edit");
  await person.commit("Move on again", { "other.js": "2\n" });
  await person.ok("sync", "--yes");
  expect(await person.json("show")).toMatchObject({ state });
});
