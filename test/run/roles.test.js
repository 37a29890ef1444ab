import { describe, expect, test } from "vitest";
import { approves, blocker, createTeam, objects } from "../support/team.js";
import { app, outcome, refused, sets, stall } from "./support.js";

const agents = { ada: {}, bob: {}, kim: { role: "final-reviewer" } };

describe("the final reviewer", () => {
  test("is woken once the others approve, and sees the task and the whole change but no discussion", async () => {
    const { person, ada, bob, kim } = await createTeam({ agents });
    ada.script(
      "build",
      sets(1, { summary: "My reasoning." }),
      sets(2, { summary: "More reasoning.", replies: "declined" }),
    );
    bob.script("review", objects([blocker("Off by one")]), approves({ earlier: "withdrawn" }));
    await person.ok("run", "Count to two");
    const [{ prompt, open }, second] = kim.calls();
    expect([open, second]).toEqual([[], undefined]);
    expect(prompt).toMatch(/Count to two.*-export const value = 0;\n\+export const value = 2;/s);
    expect(prompt).not.toMatch(/reasoning|Off by one|declined|bob/);
  });

  test("blocks alone; an answer goes only to it, and a fix to everyone", async () => {
    const { person, ada, bob, kim } = await createTeam({ agents });
    ada.script("build", sets(1), { replies: "declined" }, sets(2));
    kim.script("review", objects([blocker("Leak")]), objects([], { earlier: "open" }), approves());
    const { code, rounds } = await outcome(person, "run", "Count");
    expect(code).toBe(0);
    expect(rounds.map(({ verdicts }) => verdicts.map(({ by }) => by))).toEqual([
      ["bob", "kim"],
      ["kim"],
      ["bob", "kim"],
    ]);
    expect(bob.calls()).toHaveLength(2);
  });

  test("can be convinced by an answer alone, and a rebase then asks nobody", async () => {
    const { person, ada, bob, kim } = await createTeam({ agents });
    ada.script("build", sets(1), { replies: "declined" });
    kim.script("review", objects([blocker("Leak")]), approves({ earlier: "withdrawn" }));
    await person.ok("run", "Count");
    await person.commit("Meanwhile", { "other.txt": "other\n" });
    await ada.git("rebase", "main");
    await ada.ok("wait");
    await person.ok("accept", "--yes");
    expect([bob.calls().length, kim.calls().length]).toEqual([1, 2]);
    await person.ok("verify", "HEAD~2..HEAD");
  });

  test("cannot hand off until each builder has agreed to promote it", async () => {
    const { person, ada, bob, kim, world } = await createTeam({ agents });
    const asKim = person.with({ GITCOLLAB_AGENT: "kim" });
    await refused(asKim.gitcollab("handoff", "-m", "Mine"), 1, /cannot hand off/);
    await refused(asKim.gitcollab("agent", "promote", "kim"), 1, /no agent raises its own role/);
    await refused(bob.with({ GITCOLLAB_TURN: "review" }).gitcollab("agent", "promote", "kim"), 1, /live session/);
    for (const _ of [1, 2]) expect(await ada.json("agent", "promote", "kim")).toMatchObject({ waitingFor: ["bob"] });
    await refused(person.gitcollab("agent", "promote", "kim"), 1, /until bob has run/);
    expect(await bob.json("agent", "promote", "kim")).toMatchObject({ role: "builder" });
    expect(await world.at(kim.path).git("branch", "--show-current")).toBe("collab/kim");
    expect((await kim.handoff(app(1))).code).toBe(0);
  });
});

describe("an agent", () => {
  async function expectHeld({ ada, bob, changes }, reason) {
    const [{ id, findings }] = await changes();
    const turns = ada.calls().length + bob.calls().length;
    const finding = findings[0]?.id ?? "f-none";
    for (const args of [
      ["resume"],
      ["resume", "-m", "Go on"],
      ["run"],
      ["rule", finding, "--for", "driver"],
      ["accept", id, "-y"],
    ])
      await refused(ada.gitcollab(...args), 1, /for the person/);
    for (const args of [["stop"], ["review"], ["withdraw"], ["reply", finding, "--decline", "-m", "No"]])
      await ada.gitcollab(...args);
    await ada.handoff(app(7));
    expect(await changes()).toMatchObject([{ id, hold: { reason } }]);
    expect(ada.calls().length + bob.calls().length).toBe(turns);
  }

  test("cannot lift a stall", async () => {
    const team = await createTeam();
    await stall(team);
    await expectHeld(team, "stall");
  });

  test("cannot lift the limit, which holds for rounds made by hand too", async () => {
    const team = await createTeam({ config: { maxRounds: 2 } });
    team.bob.script("review", objects([blocker("Leak")]));
    expect([(await team.ada.handoff(app(1))).code, (await team.ada.handoff(app(2))).code]).toEqual([3, 4]);
    await expectHeld(team, "limit");
  });

  test("cannot lift the person's stop", async () => {
    const team = await createTeam();
    team.ada.script("build", sets(1));
    team.bob.script("review", approves({ gate: "never" }), approves());
    const running = team.person.gitcollab("run", "Count");
    await team.bob.called();
    await team.person.ok("stop");
    await running;
    await expectHeld(team, "stopped");
  });

  test("cannot raise a limit, or start a run from a headless turn", async () => {
    const { person, ada } = await createTeam();
    await refused(ada.gitcollab("run", "Count", "--max-rounds", "6"), 1, /for the person/);
    await refused(ada.with({ GITCOLLAB_TURN: "build" }).gitcollab("run", "Count"), 1, /headless/);
    ada.script("build", { say: "usage limit reached", exit: 1 });
    await person.gitcollab("run", "Count", "--max-rounds", "2", "--budget", "1k");
    for (const terms of [
      ["--max-rounds", "5"],
      ["--budget", "9m"],
    ])
      await refused(ada.gitcollab("run", ...terms), 1, /for the person/);
  });
});
