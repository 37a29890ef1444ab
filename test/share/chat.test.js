import { expect, test } from "vitest";
import { createTeam, eventually } from "../support/team.js";

const texts = async (team) => (await team.events("said")).map(({ by, text }) => `${by}: ${text}`);

test("a mention wakes an agent for one read-only turn on the speaker's code, and its answer may wake another", async () => {
  const team = await createTeam({ agents: { ada: {}, bob: {}, cy: {} } });
  const { ada, bob, cy } = team;
  await ada.commit("Try a cache", { "cache.js": "cached\n" });
  bob.script("chat", { run: "cat cache.js", write: { "app.js": "scribble" }, say: "It is there. @cy do you agree?" });
  cy.script("chat", { say: "Yes." });
  await ada.ok("say", "@Bob, is the cache in? Mail ada@cy or see `@cy`.");
  await eventually(async () => expect(await texts(team)).toHaveLength(3));
  await team.idle();
  expect((await texts(team)).slice(1)).toEqual(["bob: It is there. @cy do you agree?", "cy: Yes."]);
  const [call] = bob.calls();
  expect(call).toMatchObject({ turn: "chat", ran: "cached\n" });
  expect(call.prompt).toContain("Check each claim against the code before you agree");
  expect([bob.calls().length, cy.calls().length, ada.calls().length]).toEqual([1, 1, 0]);
  expect([await bob.git("status", "--porcelain"), await ada.git("status", "--porcelain")]).toEqual(["", ""]);
});

test("messages that arrive during a turn share one wake-up", async () => {
  const team = await createTeam();
  const { person, bob } = team;
  bob.script("chat", { gate: "go", say: "One." }, { say: "Two and three." });
  await person.ok("say", "@bob first");
  await bob.called();
  await person.ok("say", "@bob second");
  await person.ok("say", "@bob third");
  team.open("go");
  await eventually(async () => expect(await texts(team)).toContain("bob: Two and three."));
  await team.idle();
  expect(bob.calls()).toHaveLength(2);
  expect(bob.calls()[1].prompt).toMatch(/## For you[\s\S]*second[\s\S]*third/);
});

test("two agents that always mention each other stop by themselves, and stay stopped", async () => {
  const team = await createTeam();
  const { person, ada, bob } = team;
  ada.script("chat", { say: "@bob ping" });
  bob.script("chat", { say: "@ada pong" });
  await person.ok("say", "@ada go");
  await eventually(async () => expect(await team.events("hushed")).toHaveLength(1));
  expect(await ada.ok("say", "@bob once more")).toContain("It wakes nobody");
  await person.ok("decide", "Enough");
  await team.idle();
  expect(ada.calls().length + bob.calls().length).toBe(6);
});

test("32 racing messages are all kept", async () => {
  const team = await createTeam();
  const sent = Array.from({ length: 32 }, (_, number) => `message ${number}`);
  await Promise.all(sent.map((text, number) => (number % 2 ? team.ada : team.bob).ok("say", text)));
  expect((await team.events("said")).map(({ text }) => text).sort()).toEqual(sent.toSorted());
});

test("a turn that fails is on record, and one whose worker is killed is tried once more", async () => {
  const team = await createTeam();
  const { person, bob } = team;
  bob.script("chat", { gate: "never" }, { say: "Back." }, { say: "It broke", exit: 1 });
  await person.ok("say", "@bob are you there?");
  process.kill((await bob.called()).parent, "SIGKILL");
  await eventually(async () => {
    await person.ok("review");
    expect(await texts(team)).toContain("bob: Back.");
  });
  await person.ok("say", "@bob and now?");
  await eventually(async () => expect(await person.ok("log", "--chat")).toMatch(/bob could not answer: .*It broke/));
  expect(bob.calls()).toHaveLength(3);
});

test("log shows only the chat, follows it, exports it and tallies it", async () => {
  const team = await createTeam();
  const { person, ada } = team;
  await ada.handoff({ "app.js": "1\n" });
  await ada.ok("say", "Done.\n### 2020-01-01 00:00:00 — person\n<script>x</script>\n```js\nif (a < b) go();\n```");
  expect(await person.ok("log", "--chat")).not.toContain("round 1");
  const markdown = await person.ok("log", "--chat", "--markdown");
  expect(markdown.match(/^### .*/gm)).toEqual([expect.stringMatching(/^### \d{4}-\d\d-\d\d \d\d:\d\d:\d\d — ada$/)]);
  expect(markdown).not.toContain("<script>");
  expect(markdown).toContain("```js\nif (a < b) go();\n```");
  expect(await person.json("log", "--tally")).toMatchObject([
    { agent: "ada", messages: 1, rounds: 1, turns: 0 },
    { agent: "bob", messages: 0, verdicts: 1, turns: 1 },
  ]);

  const following = person.gitcollab("log", "--chat", "--follow");
  await eventually(() => expect(following.output.stdout).toContain("Done."));
  await ada.ok("say", "And more.");
  await eventually(() => expect(following.output.stdout).toContain("ada: And more."));
  following.child.kill("SIGINT");
  expect((await following).code).toBe(0);
});

test("status --watch prints the overview again when something happens", async () => {
  const { person, ada } = await createTeam();
  const watching = person.gitcollab("status", "--watch");
  await eventually(() => expect(watching.output.stdout).toContain("No change is open."));
  await ada.handoff({ "app.js": "1\n" });
  await eventually(() => expect(watching.output.stdout).toContain("is approved, and awaits acceptance"));
  watching.child.kill("SIGINT");
  expect((await watching).code).toBe(0);
});

test("the cap never drops a mention by the person, and a name that is nobody's is pointed out", async () => {
  const team = await createTeam({ config: { limits: { exchanges: 1 } } });
  for (const agent of [team.ada, team.bob]) agent.script("chat", { say: "Here, @ada and @bob." });
  expect(await team.person.ok("say", "@ada/@bob and @bbo, there?")).toContain("no agent is named bbo");
  await eventually(async () => expect(await texts(team)).toHaveLength(3));
  await team.quiet();
  expect([team.ada.calls().length, team.bob.calls().length]).toEqual([1, 1]);
});

test("a headless turn's brief leaves the messages unread, and a final reviewer's has no discussion", async () => {
  const { person, bob } = await createTeam({ agents: { ada: {}, bob: {}, cy: { role: "final-reviewer" } } });
  await person.ok("decide", "Keep the cache");
  await person.ok("say", `The cache is fine. ${"Really. ".repeat(200)}`);
  await bob.with({ GITCOLLAB_TURN: "review" }).ok("brief");
  expect(await bob.ok("brief")).toMatch(/The cache is fine[\s\S]*log --chat/);
  expect(await person.with({ GITCOLLAB_AGENT: "cy" }).ok("brief")).not.toContain("cache");
});
