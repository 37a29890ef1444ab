import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { approves, blocker, createTeam, edit, eventually, objects } from "../support/team.js";

test("`wait` exits 5 at its time-out and goes on, while `status` and `show --follow` tell what happens", async () => {
  const { ada, bob, person, open } = await createTeam();
  expect(await ada.gitcollab("wait")).toMatchObject({ code: 1, stderr: expect.stringContaining("nothing is handed") });
  expect(await ada.ok("wait", "--help")).toContain("570s");
  bob.script("review", objects([blocker("The value is odd")], { gate: "go" }));
  ada.write(edit(1));
  const { id } = await ada.json("handoff", "-m", "Raise the value");
  await bob.called();
  expect((await ada.gitcollab("wait", "--timeout", "50ms")).code).toBe(5);
  expect(await ada.ok("status")).toMatch(/turn: bob, since \d\d:\d\d.*next: gitcollab wait/s);

  const [waiting, following] = [ada.gitcollab("wait", id.slice(0, 6)), person.gitcollab("show", "--follow")];
  await eventually(() => expect(following.output.stderr).toContain("bob reviews"));
  open("go");
  expect(await waiting).toMatchObject({ code: 3, stdout: expect.stringContaining("The value is odd, in detail.") });
  expect((await following).stdout).toMatch(/Raise the value.*CHANGES_REQUESTED from bob.*The value is odd/s);
  expect(await ada.ok("status")).toMatch(/turn: you.*app\.js:1.*next: fix each finding/s);
  expect((await person.json("status")).changes).toMatchObject([{ id, state: "changes-requested", turn: ["ada"] }]);
  expect(bob.calls()).toHaveLength(1);
});

test("`wait` exits 0 for a change that has landed, and 1 for one that was rejected", async () => {
  const { ada, bob, person } = await createTeam();
  await ada.handoff(edit(1));
  await person.ok("accept", "--yes");
  await bob.handoff({ "more.js": "more\n" });
  await person.ok("reject");
  expect([(await ada.gitcollab("wait")).code, (await bob.gitcollab("wait")).code]).toEqual([0, 1]);
});

test("`log` tells each change's story, and filters by agent, change, path, date and text", async () => {
  const { ada, bob, cy, person } = await createTeam({ agents: { ada: {}, bob: {}, cy: {} } });
  bob.script("review", objects([blocker("Überlauf at the edge")]), approves());
  await ada.handoff(edit(1), "Raise the value");
  await ada.handoff(edit(2), "Fix");
  await person.ok("accept", "--yes");
  await cy.handoff({ "docs/guide.md": "# Guide\n" }, "Write a guide");
  const log = await person.ok("log");
  expect(log).toMatch(
    /Raise the value +ada → bob +landed\n.*round 1 .*CHANGES_REQUESTED\n.*Überlauf at the edge +fixed in round 2\n.*round 2 .*APPROVED\n.*on main/,
  );
  const [id] = /c-\w+/.exec(log);
  const [raise, guide] = ["Raise the value", "Write a guide"];
  const cases = [
    [["--agent", "Bob"], [raise]],
    [["--change", id], [raise]],
    [["--path", "docs"], [guide]],
    [["--grep", "ÜBERLAUF"], [raise]],
    [["-n", "1"], [guide]],
    [["--until", "yesterday"], []],
    [["--since", "1h", "--path", "app.js"], [raise]],
  ];
  for (const [flags, titles] of cases) {
    const text = await person.ok("log", ...flags);
    expect(
      [raise, guide].filter((title) => text.includes(title)),
      String(flags),
    ).toEqual(titles);
  }
  expect((await person.gitcollab("log", "--since", "soon")).code).toBe(2);
  expect((await person.json("log", "-n", "2")).map(({ type }) => type)).toEqual(["attempt", "verdict"]);
  expect(await person.json("show", /f-\w+/.exec(log)[0])).toMatchObject({ id, state: "landed", round: 2 });
});

const hasScript = spawnSync("script", ["--version"], { encoding: "utf8" }).stdout?.includes("util-linux");

test.runIf(hasScript)("colour is for a terminal without NO_COLOR, and a closed pipe is no error", async () => {
  const { ada } = await createTeam({ world: { extraTools: ["script"] } });
  await ada.handoff(edit(1));
  for (const command of ["status", "show", "log"]) {
    const inTerminal = (shell) => shell.run("script", ["-qec", `gitcollab ${command}`, "/dev/null"]);
    const runs = [inTerminal(ada), inTerminal(ada.with({ NO_COLOR: "1" })), ada.gitcollab(command)];
    expect((await Promise.all(runs)).map(({ stdout }) => stdout.includes("\x1b["))).toEqual([true, false, false]);
  }
  expect(await ada.run("bash", ["-o", "pipefail", "-c", "gitcollab log | true"])).toMatchObject({
    code: 0,
    stderr: "",
  });
});
